package dev.tandem.repograph.internal.language.javascript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the compiler settings that govern a file, the way an editor does. */
final class TsConfigs {
    private static final List<String> NAMES = List.of("tsconfig.json", "jsconfig.json");
    private static final int MAX_LAYERS = 64;

    private final Sources sources;
    private final BuildFiles buildFiles;
    private final NpmPackages packages;
    private final Map<Integer, TsConfig> configs = new ConcurrentHashMap<>();
    private final Map<String, List<TsConfig>> projectsByFolder = new ConcurrentHashMap<>();

    TsConfigs(Sources sources, BuildFiles buildFiles, NpmPackages packages) {
        this.sources = sources;
        this.buildFiles = buildFiles;
        this.packages = packages;
    }

    /** The nearest project that includes the path; failing that, simply the nearest. */
    TsConfig governing(String path) {
        TsConfig nearest = null;
        for (String folder : RepoPaths.upwards(RepoPaths.parent(path))) {
            for (TsConfig project : projectsIn(folder)) {
                if (project.includes(path)) {
                    return project;
                }
                nearest = nearest == null ? project : nearest;
            }
        }
        return nearest == null ? TsConfig.NONE : nearest;
    }

    /** The folder's own config, then those that it lists under {@code references}. */
    List<TsConfig> projectsIn(String folder) {
        return projectsByFolder.computeIfAbsent(folder, this::findProjects);
    }

    /** Reads every config, so that each broken one is reported. */
    void readAll() {
        for (String name : NAMES) {
            for (int file : sources.filesNamed(name)) {
                projectsIn(sources.folder(file));
            }
        }
    }

    private List<TsConfig> findProjects(String folder) {
        Set<Integer> files = new LinkedHashSet<>();
        for (String name : NAMES) {
            int file = sources.file(RepoPaths.child(folder, name));
            files.add(file);
            for (JsonNode reference : buildFiles.read(file).path("references")) {
                files.add(configAt(folder, reference.path("path").asText("")));
            }
        }
        files.remove(Sources.NO_FILE);
        return files.stream()
                .map(file -> configs.computeIfAbsent(file, this::merge))
                .toList();
    }

    private TsConfig merge(int file) {
        List<TsConfig.Written> layers = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> strongestFirst = new ArrayDeque<>(List.of(file));
        while (!strongestFirst.isEmpty() && layers.size() < MAX_LAYERS) {
            int layer = strongestFirst.pop();
            if (!seen.add(layer)) {
                if (layer == file) {
                    buildFiles.report(file, "extends itself");
                }
                continue;
            }
            JsonNode json = buildFiles.read(layer);
            layers.add(new TsConfig.Written(sources.folder(layer), json));
            for (String base : BuildFiles.strings(json.path("extends"))) {
                int found = base(layer, base);
                if (found != Sources.NO_FILE) {
                    strongestFirst.push(found);
                }
            }
        }
        Collections.reverse(layers);
        return new TsConfig(sources.folder(file), layers);
    }

    private int base(int file, String specifier) {
        String path = sources.path(file);
        if (specifier.startsWith(".")) {
            int found = configAt(RepoPaths.parent(path), specifier);
            if (found == Sources.NO_FILE && !specifier.contains("node_modules")) {
                buildFiles.report(file, "extends " + specifier + ", which is not in the repository");
            }
            return found;
        }
        PackageSpecifier named = PackageSpecifier.of(specifier);
        return packages.named(named.name(), path).stream()
                .map(located -> packages.at(located.file()))
                .flatMap(owner -> Stream.concat(
                                owner.exported(named.subpath(), Set.of("require")).stream(), Stream.of(named.subpath()))
                        .map(target -> configAt(owner.folder(), target)))
                .filter(found -> found != Sources.NO_FILE)
                .findFirst()
                .orElse(Sources.NO_FILE);
    }

    private int configAt(String folder, String relative) {
        return RepoPaths.resolve(folder, relative).stream()
                .flatMap(path -> Stream.of(path, path + ".json", RepoPaths.child(path, "tsconfig.json")))
                .filter(path -> path.endsWith(".json"))
                .map(sources::file)
                .filter(file -> file != Sources.NO_FILE)
                .findFirst()
                .orElse(Sources.NO_FILE);
    }
}
