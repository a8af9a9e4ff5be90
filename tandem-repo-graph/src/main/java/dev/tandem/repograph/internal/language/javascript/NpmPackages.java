package dev.tandem.repograph.internal.language.javascript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The repository's own npm packages, found as a package manager would link them into {@code node_modules}. */
final class NpmPackages {
    private static final String MANIFEST = "package.json";
    private static final String PNPM_WORKSPACE = "pnpm-workspace.yaml";
    private static final String LERNA = "lerna.json";
    private static final List<String> FOLDER_PROTOCOLS = List.of("file:", "link:", "portal:", "workspace:");

    private final Sources sources;
    private final BuildFiles buildFiles;
    private final int[] manifests;
    private final Map<NameIn, Optional<ImportTarget>> answers = new ConcurrentHashMap<>();
    private final Map<String, List<Integer>> manifestsByName = new ConcurrentHashMap<>();

    NpmPackages(Sources sources, BuildFiles buildFiles) {
        this.sources = sources;
        this.buildFiles = buildFiles;
        manifests = sources.filesNamed(MANIFEST);
    }

    PackageJson at(int manifest) {
        return new PackageJson(manifest, sources.folder(manifest), buildFiles.read(manifest));
    }

    Optional<PackageJson> in(String folder) {
        int manifest = sources.file(RepoPaths.child(folder, MANIFEST));
        return manifest == Sources.NO_FILE ? Optional.empty() : Optional.of(at(manifest));
    }

    /** The packages that hold a path, innermost first. */
    List<PackageJson> around(String path) {
        return RepoPaths.upwards(RepoPaths.parent(path)).stream()
                .flatMap(folder -> in(folder).stream())
                .toList();
    }

    /** The manifest of the package that a file means by this name. */
    Optional<ImportTarget> named(String name, String from) {
        // No package has a colon in its name, as node:fs and virtual:routes do.
        if (name.indexOf(':') >= 0) {
            return Optional.empty();
        }
        String folder = RepoPaths.parent(from);
        return answers.computeIfAbsent(new NameIn(folder, name), key -> find(name, RepoPaths.child(folder, MANIFEST)));
    }

    /** Reads every manifest, so that each broken one is reported. */
    void readAll() {
        for (String name : List.of(MANIFEST, PNPM_WORKSPACE, LERNA)) {
            buildFiles.readAll(name);
        }
    }

    private Optional<ImportTarget> find(String name, String from) {
        List<PackageJson> around = around(from);
        if (!around.isEmpty()
                && around.get(0).name().equals(name)
                && around.get(0).hasExports()) {
            return ImportTarget.proved(around.get(0).file());
        }
        for (PackageJson dependent : around) {
            Optional<PackageJson> linked = dependent.dependency(name).flatMap(version -> linked(dependent, version));
            if (linked.isPresent()) {
                return ImportTarget.proved(linked.get().file());
            }
        }
        List<Integer> namesakes =
                Nearness.around(manifestsByName.computeIfAbsent(name, this::manifestsNaming), sources::path, from);
        if (namesakes.isEmpty()) {
            return Optional.empty();
        }
        for (String root : RepoPaths.upwards(RepoPaths.parent(from))) {
            List<String> patterns = workspacePatterns(root);
            List<Integer> members = namesakes.stream()
                    .filter(manifest -> isMember(root, patterns, sources.folder(manifest)))
                    .toList();
            if (!members.isEmpty()) {
                return members.size() == 1
                        ? ImportTarget.proved(members.get(0))
                        : ImportTarget.nearest(sources, from, members);
            }
        }
        // Test fixtures reuse names such as "react", so outside a workspace a plain name must be the importer's own.
        return name.startsWith("@")
                ? ImportTarget.nearest(sources, from, namesakes)
                : around.stream()
                        .filter(owner -> owner.name().equals(name))
                        .findFirst()
                        .flatMap(owner -> ImportTarget.proved(owner.file()))
                        .map(ImportTarget::guessed);
    }

    private Optional<PackageJson> linked(PackageJson dependent, String version) {
        return FOLDER_PROTOCOLS.stream()
                .filter(protocol -> version.startsWith(protocol) && version.length() > protocol.length())
                .findFirst()
                .flatMap(protocol -> RepoPaths.resolve(dependent.folder(), version.substring(protocol.length())))
                .flatMap(this::in);
    }

    private List<String> workspacePatterns(String root) {
        JsonNode workspaces = read(root, MANIFEST).path("workspaces");
        List<String> patterns = new ArrayList<>(BuildFiles.strings(workspaces));
        for (JsonNode list : List.of(workspaces, read(root, PNPM_WORKSPACE), read(root, LERNA))) {
            patterns.addAll(BuildFiles.strings(list.path("packages")));
        }
        return patterns;
    }

    private static boolean isMember(String root, List<String> patterns, String folder) {
        boolean member = false;
        for (String pattern : patterns) {
            boolean negated = pattern.startsWith("!");
            if (RepoPaths.resolve(root, pattern.substring(negated ? 1 : 0))
                    .filter(glob -> PathPattern.matches(glob, folder))
                    .isPresent()) {
                member = !negated;
            }
        }
        return member;
    }

    private JsonNode read(String folder, String name) {
        return buildFiles.read(sources.file(RepoPaths.child(folder, name)));
    }

    /** A repository may have hundreds of manifests, so only those that mention the name are read. */
    private List<Integer> manifestsNaming(String name) {
        List<Integer> found = new ArrayList<>();
        for (int file : sources.filesMentioning(name)) {
            if (Arrays.binarySearch(manifests, file) >= 0 && at(file).name().equals(name)) {
                found.add(file);
            }
        }
        return found;
    }
}
