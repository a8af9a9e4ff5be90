package dev.tandem.repograph.language.rust;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Sources;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final TomlMapper toml = new TomlMapper();
    private final Map<Integer, JsonNode> manifests = new ConcurrentHashMap<>();
    private final Map<Integer, String> problems = new ConcurrentHashMap<>();
    private final Map<Integer, Map<String, Library>> libraries = new ConcurrentHashMap<>();

    /** Manifests by the name of their folder, which is usually that of their crate. */
    private final Map<String, List<Integer>> byFolderName = new HashMap<>();

    /** The root file of a library. */
    record Library(int file, Confidence confidence) {}

    Crates(Project project) {
        this.project = project;
        sources = project.sources();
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
        if (manifest == Sources.NO_FILE || !read(manifest).has("package")) {
            return byFolderName(name);
        }
        return Optional.ofNullable(
                libraries.computeIfAbsent(manifest, this::visibleFrom).get(name));
    }

    /** Whether the paths of imports start at the crate's root, as they do in the first edition. */
    boolean importsFromRoot(int file) {
        JsonNode settings = read(manifestOf(file)).path("package");
        return settings.isObject() && settings.path("edition").asText("2015").equals("2015");
    }

    List<String> problems() {
        Arrays.stream(sources.filesNamed(MANIFEST)).forEach(this::read);
        return List.copyOf(problems.values());
    }

    private Map<String, Library> visibleFrom(int manifest) {
        JsonNode tree = read(manifest);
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
        boolean inherited = written.path("workspace").asBoolean();
        JsonNode dependency = inherited
                ? read(workspace).path("workspace").path("dependencies").path(key)
                : written;
        String name = dependency.path("package").asText(key);
        int target = dependency.has("path")
                ? manifestAt(inherited ? workspace : manifest, dependency)
                : manifestAt(
                        workspace,
                        read(workspace).path("patch").path("crates-io").path(name));
        if (target != Sources.NO_FILE) {
            String libraryName = dependency.has("package") ? "" : libraryName(target);
            root(target, Confidence.EXTRACTED)
                    .ifPresent(root -> visible.put(libraryName.isEmpty() ? identifier(key) : libraryName, root));
        } else {
            byFolderName(identifier(name)).ifPresent(root -> visible.putIfAbsent(identifier(key), root));
        }
    }

    private int manifestAt(int from, JsonNode dependency) {
        return dependency.has("path")
                ? Project.join(project.folder(from), dependency.path("path").asText() + "/" + MANIFEST)
                        .map(sources::file)
                        .orElse(Sources.NO_FILE)
                : Sources.NO_FILE;
    }

    /** The manifest of the workspace around a package, or else its own. */
    private int workspaceOf(int manifest) {
        int at = manifest;
        while (at != Sources.NO_FILE && !read(at).has("workspace")) {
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
        return Project.join(
                        project.folder(manifest),
                        read(manifest).path("lib").path("path").asText("src/lib.rs"))
                .map(sources::file)
                .filter(file -> file != Sources.NO_FILE && project.contains(file))
                .map(file -> new Library(file, confidence));
    }

    private String libraryName(int manifest) {
        JsonNode tree = read(manifest);
        return identifier(tree.path("lib")
                .path("name")
                .asText(tree.path("package").path("name").asText()));
    }

    private static String identifier(String packageName) {
        return packageName.replace('-', '_');
    }

    private JsonNode read(int manifest) {
        return manifest == Sources.NO_FILE
                ? MissingNode.getInstance()
                : manifests.computeIfAbsent(manifest, this::parse);
    }

    /** The parser's message may quote a value, so only its line is reported. */
    private JsonNode parse(int manifest) {
        try {
            return toml.readTree(sources.text(manifest).orElse(""));
        } catch (JacksonException e) {
            JsonLocation at = e.getLocation();
            problems.put(
                    manifest,
                    sources.path(manifest) + ": not valid TOML" + (at == null ? "" : " at line " + at.getLineNr()));
        } catch (StackOverflowError | IllegalArgumentException e) {
            problems.put(manifest, sources.path(manifest) + ": not valid TOML");
        }
        return MissingNode.getInstance();
    }
}
