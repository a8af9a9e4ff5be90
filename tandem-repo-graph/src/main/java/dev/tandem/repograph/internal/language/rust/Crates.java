package dev.tandem.repograph.internal.language.rust;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the library that a crate's name stands for, from the {@code Cargo.toml} files. Safe for many threads. */
final class Crates {
    private static final String MANIFEST = "Cargo.toml";
    private static final List<String> DEPENDENCY_TABLES =
            List.of("dependencies", "dev-dependencies", "build-dependencies");

    private final Project project;
    private final Sources sources;
    private final BuildFiles manifests;
    private final Map<Integer, Map<String, Library>> libraries = new ConcurrentHashMap<>();

    /** Manifests by the name of their folder, which is usually that of their crate. */
    private final Map<String, List<Integer>> byFolderName = new HashMap<>();

    /** The root file of a library. */
    record Library(int file, Confidence confidence) {}

    Crates(Project project) {
        this.project = project;
        sources = project.sources();
        manifests = new BuildFiles(sources);
        for (int manifest : sources.filesNamed(MANIFEST)) {
            String name = RepoPaths.name(project.folder(manifest));
            byFolderName
                    .computeIfAbsent(identifier(name), key -> new ArrayList<>())
                    .add(manifest);
        }
    }

    /** The manifest of the file's package, or {@link Sources#NO_FILE}. */
    int manifestOf(int file) {
        return sources.nearest(project.folder(file), List.of(MANIFEST));
    }

    Optional<Library> library(int from, String name) {
        int manifest = manifestOf(from);
        if (manifest == Sources.NO_FILE || !manifests.read(manifest).hasNonNull("package")) {
            return byFolderName(name);
        }
        return Optional.ofNullable(
                libraries.computeIfAbsent(manifest, this::visibleFrom).get(name));
    }

    /** Whether the paths of imports start at the crate's root, as they do in the first edition. */
    boolean importsFromRoot(int file) {
        JsonNode settings = manifests.read(manifestOf(file)).path("package");
        return settings.isObject() && settings.path("edition").asText("2015").equals("2015");
    }

    List<String> problems() {
        manifests.readAll(MANIFEST);
        return manifests.problems();
    }

    private Map<String, Library> visibleFrom(int manifest) {
        JsonNode tree = manifests.read(manifest);
        Map<String, Library> visible = new HashMap<>();
        List<JsonNode> holders = new ArrayList<>(List.of(tree));
        tree.path("target").forEach(holders::add);
        for (JsonNode holder : holders) {
            for (String table : DEPENDENCY_TABLES) {
                for (Map.Entry<String, JsonNode> dependency : holder.path(table).properties()) {
                    addDependency(manifest, dependency.getKey(), dependency.getValue(), visible);
                }
            }
        }
        root(manifest, Confidence.EXTRACTED).ifPresent(own -> visible.put(libraryName(manifest), own));
        return visible;
    }

    private void addDependency(int manifest, String key, JsonNode written, Map<String, Library> visible) {
        int workspace = workspaceOf(manifest);
        boolean inherited = written.path("workspace").asText("").equals("true");
        JsonNode shared = manifests.read(workspace);
        JsonNode dependency = inherited ? shared.at("/workspace/dependencies").path(key) : written;
        String name = dependency.path("package").asText(key);
        int target = dependency.hasNonNull("path")
                ? manifestAt(inherited ? workspace : manifest, dependency)
                : manifestAt(workspace, shared.at("/patch/crates-io").path(name));
        if (target != Sources.NO_FILE) {
            String libraryName = dependency.hasNonNull("package") ? "" : libraryName(target);
            root(target, Confidence.EXTRACTED)
                    .ifPresent(root -> visible.put(libraryName.isEmpty() ? identifier(key) : libraryName, root));
        } else {
            byFolderName(identifier(name)).ifPresent(root -> visible.putIfAbsent(identifier(key), root));
        }
    }

    private int manifestAt(int from, JsonNode dependency) {
        return dependency.hasNonNull("path")
                ? sources.file(
                        project.folder(from),
                        RepoPaths.child(dependency.path("path").asText(), MANIFEST))
                : Sources.NO_FILE;
    }

    /** The manifest of the workspace around a package, or else its own. */
    private int workspaceOf(int manifest) {
        int at = manifest;
        while (at != Sources.NO_FILE && !manifests.read(at).hasNonNull("workspace")) {
            String folder = project.folder(at);
            at = folder.isEmpty() ? Sources.NO_FILE : sources.nearest(RepoPaths.parent(folder), List.of(MANIFEST));
        }
        return at == Sources.NO_FILE ? manifest : at;
    }

    private Optional<Library> byFolderName(String name) {
        List<Integer> found = byFolderName.getOrDefault(name, List.of());
        return found.size() == 1 ? root(found.get(0), Confidence.INFERRED) : Optional.empty();
    }

    private Optional<Library> root(int manifest, Confidence confidence) {
        int file = sources.file(
                project.folder(manifest),
                manifests.read(manifest).at("/lib/path").asText("src/lib.rs"));
        return file != Sources.NO_FILE && project.contains(file)
                ? Optional.of(new Library(file, confidence))
                : Optional.empty();
    }

    private String libraryName(int manifest) {
        JsonNode tree = manifests.read(manifest);
        return identifier(tree.at("/lib/name").asText(tree.at("/package/name").asText("")));
    }

    private static String identifier(String packageName) {
        return packageName.replace('-', '_');
    }
}
