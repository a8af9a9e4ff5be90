package dev.tandem.repograph.internal.language.javascript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@code tsconfig.json} or {@code jsconfig.json}, merged with those that it extends. */
final class TsConfig {
    static final TsConfig NONE = new TsConfig("", List.of());

    private static final String CONFIG_DIR = "${configDir}";

    /** A file's JSON or one of its settings, with the folder against which its paths are read. */
    record Written(String folder, JsonNode json) {}

    private final String folder;
    private final Map<String, Written> settings = new HashMap<>();
    private final List<String> files;
    private final List<String> included;
    private final List<String> excluded;

    /** The layers come weakest first. */
    TsConfig(String folder, List<Written> layers) {
        this.folder = folder;
        for (Written layer : layers) {
            for (JsonNode section : List.of(layer.json(), layer.json().path("compilerOptions"))) {
                for (Map.Entry<String, JsonNode> setting : section.properties()) {
                    settings.put(setting.getKey(), new Written(layer.folder(), setting.getValue()));
                }
            }
        }
        files = paths("files");
        included =
                settings.containsKey("include") || settings.containsKey("files") ? paths("include") : List.of(folder);
        excluded = paths("exclude");
    }

    boolean includes(String path) {
        return files.contains(path)
                || (included.stream().anyMatch(pattern -> PathPattern.covers(pattern, path))
                        && excluded.stream().noneMatch(pattern -> PathPattern.covers(pattern, path)));
    }

    /** The paths that a bare specifier may mean, by {@code paths} and then by {@code baseUrl}. */
    List<String> candidates(String specifier) {
        Optional<String> baseUrl = path("baseUrl");
        Written aliases = setting("paths");
        List<String> candidates = new ArrayList<>();
        for (String target : SubpathMap.targets(aliases.json(), specifier, Set.of())) {
            locate(baseUrl.orElse(aliases.folder()), target).ifPresent(candidates::add);
        }
        baseUrl.flatMap(base -> RepoPaths.resolve(base, specifier)).ifPresent(candidates::add);
        return candidates;
    }

    /** The same path under each of the {@code rootDirs}, which the compiler treats as one folder. */
    List<String> overlays(String path) {
        List<String> roots = paths("rootDirs");
        return roots.stream()
                .filter(root -> RepoPaths.contains(root, path))
                .flatMap(root -> roots.stream().map(other -> RepoPaths.child(other, RepoPaths.below(root, path))))
                .toList();
    }

    /** Where the source of a file in the compiler's output would be. */
    Optional<String> sourceOf(String output) {
        return path("outDir")
                .filter(outDir -> RepoPaths.contains(outDir, output))
                .flatMap(outDir -> path("rootDir").map(root -> RepoPaths.child(root, RepoPaths.below(outDir, output))));
    }

    List<String> customConditions() {
        return BuildFiles.strings(setting("customConditions").json());
    }

    private Written setting(String name) {
        return settings.getOrDefault(name, new Written(folder, MissingNode.getInstance()));
    }

    private Optional<String> path(String name) {
        return paths(name).stream().findFirst();
    }

    private List<String> paths(String name) {
        Written setting = setting(name);
        return BuildFiles.strings(setting.json()).stream()
                .flatMap(path -> locate(setting.folder(), path).stream())
                .toList();
    }

    private Optional<String> locate(String base, String path) {
        return path.startsWith(CONFIG_DIR)
                ? RepoPaths.resolve(folder, "." + path.substring(CONFIG_DIR.length()))
                : RepoPaths.resolve(base, path);
    }
}
