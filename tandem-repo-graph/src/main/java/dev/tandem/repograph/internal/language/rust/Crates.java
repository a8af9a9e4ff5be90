package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.language.layout.RepoPaths;
import dev.tandem.repograph.internal.language.layout.Setting;
import dev.tandem.repograph.internal.language.resolve.Project;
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
            String folder = project.folder(manifest);
            String name = folder.substring(Project.parent(folder).length()).replace("/", "");
            byFolderName
                    .computeIfAbsent(identifier(name), key -> new ArrayList<>())
                    .add(manifest);
        }
    }

    /** The manifest of the file's package, or {@link Sources#NO_FILE}. */
    int manifestOf(int file) {
        return project.nearest(project.folder(file), MANIFEST);
    }

    Optional<Library> library(int from, String name) {
        int manifest = manifestOf(from);
        if (manifest == Sources.NO_FILE || !manifests.read(manifest).has("package")) {
            return byFolderName(name);
        }
        return Optional.ofNullable(
                libraries.computeIfAbsent(manifest, this::visibleFrom).get(name));
    }

    /** Whether the paths of imports start at the crate's root, as they do in the first edition. */
    boolean importsFromRoot(int file) {
        Setting settings = manifests.read(manifestOf(file)).get("package");
        return settings.isTable() && settings.get("edition").textOr("2015").equals("2015");
    }

    List<String> problems() {
        manifests.readAll(MANIFEST);
        return manifests.problems();
    }

    private Map<String, Library> visibleFrom(int manifest) {
        Setting tree = manifests.read(manifest);
        Map<String, Library> visible = new HashMap<>();
        List<Setting> holders = new ArrayList<>(List.of(tree));
        holders.addAll(tree.get("target").entries().values());
        for (Setting holder : holders) {
            for (String table : DEPENDENCY_TABLES) {
                for (Map.Entry<String, Setting> dependency :
                        holder.get(table).entries().entrySet()) {
                    addDependency(manifest, dependency.getKey(), dependency.getValue(), visible);
                }
            }
        }
        root(manifest, Confidence.EXTRACTED).ifPresent(own -> visible.put(libraryName(manifest), own));
        return visible;
    }

    private void addDependency(int manifest, String key, Setting written, Map<String, Library> visible) {
        int workspace = workspaceOf(manifest);
        boolean inherited = written.get("workspace").text().equals("true");
        Setting dependency = inherited
                ? manifests.read(workspace).get("workspace").get("dependencies").get(key)
                : written;
        String name = dependency.get("package").textOr(key);
        int target = dependency.has("path")
                ? manifestAt(inherited ? workspace : manifest, dependency)
                : manifestAt(
                        workspace,
                        manifests.read(workspace).get("patch").get("crates-io").get(name));
        if (target != Sources.NO_FILE) {
            String libraryName = dependency.has("package") ? "" : libraryName(target);
            root(target, Confidence.EXTRACTED)
                    .ifPresent(root -> visible.put(libraryName.isEmpty() ? identifier(key) : libraryName, root));
        } else {
            byFolderName(identifier(name)).ifPresent(root -> visible.putIfAbsent(identifier(key), root));
        }
    }

    private int manifestAt(int from, Setting dependency) {
        return dependency.has("path")
                ? RepoPaths.resolve(
                                project.folder(from),
                                RepoPaths.child(dependency.get("path").text(), MANIFEST))
                        .map(sources::file)
                        .orElse(Sources.NO_FILE)
                : Sources.NO_FILE;
    }

    /** The manifest of the workspace around a package, or else its own. */
    private int workspaceOf(int manifest) {
        int at = manifest;
        while (at != Sources.NO_FILE && !manifests.read(at).has("workspace")) {
            String folder = project.folder(at);
            at = folder.isEmpty() ? Sources.NO_FILE : project.nearest(Project.parent(folder), MANIFEST);
        }
        return at == Sources.NO_FILE ? manifest : at;
    }

    private Optional<Library> byFolderName(String name) {
        List<Integer> found = byFolderName.getOrDefault(name, List.of());
        return found.size() == 1 ? root(found.get(0), Confidence.INFERRED) : Optional.empty();
    }

    private Optional<Library> root(int manifest, Confidence confidence) {
        return RepoPaths.resolve(
                        project.folder(manifest),
                        manifests.read(manifest).get("lib").get("path").textOr("src/lib.rs"))
                .map(sources::file)
                .filter(file -> file != Sources.NO_FILE && project.contains(file))
                .map(file -> new Library(file, confidence));
    }

    private String libraryName(int manifest) {
        Setting tree = manifests.read(manifest);
        return identifier(tree.get("lib")
                .get("name")
                .textOr(tree.get("package").get("name").text()));
    }

    private static String identifier(String packageName) {
        return packageName.replace('-', '_');
    }
}
