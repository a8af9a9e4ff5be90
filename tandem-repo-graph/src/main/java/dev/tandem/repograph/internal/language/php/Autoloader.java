package dev.tandem.repograph.internal.language.php;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a class's file by the PSR-4 and PSR-0 rules of every {@code composer.json} in the repository. */
final class Autoloader {
    private record Rule(int manifest, String folder, boolean keepsPrefix) {}

    private final Sources sources;
    private final BuildFiles buildFiles;
    private final Lazy<Map<String, List<Rule>>> rules = new Lazy<>(this::readRules);

    Autoloader(Sources sources) {
        this.sources = sources;
        buildFiles = new BuildFiles(sources);
    }

    /** The file of a fully qualified class, written without a leading backslash; or {@link Sources#NO_FILE}. */
    int find(int user, String className) {
        List<String> paths = new ArrayList<>();
        String path = className.replace('\\', '/');
        for (String namespace : RepoPaths.upwards(RepoPaths.parent(path))) {
            for (Rule rule : Nearness.around(rules.get().getOrDefault(namespace, List.of()), Rule::manifest, user)) {
                String relative = rule.keepsPrefix()
                        ? RepoPaths.child(
                                RepoPaths.parent(path), RepoPaths.name(path).replace('_', '/'))
                        : RepoPaths.below(namespace, path);
                paths.add(RepoPaths.child(rule.folder(), relative + ".php"));
            }
        }
        String from = sources.path(user);
        return paths.stream()
                .filter(candidate -> sources.file(candidate) != Sources.NO_FILE)
                .max(Comparator.comparingInt(
                        candidate -> Nearness.of(from, candidate).sharedFolders()))
                .map(sources::file)
                .orElse(Sources.NO_FILE);
    }

    List<String> problems() {
        buildFiles.readAll("composer.json");
        return buildFiles.problems();
    }

    private Map<String, List<Rule>> readRules() {
        Map<String, List<Rule>> rulesByNamespace = new HashMap<>();
        for (int manifest : sources.filesNamed("composer.json")) {
            for (String section : List.of("autoload", "autoload-dev")) {
                JsonNode autoload = buildFiles.read(manifest).path(section);
                add(rulesByNamespace, manifest, autoload.path("psr-4"), false);
                add(rulesByNamespace, manifest, autoload.path("psr-0"), true);
            }
        }
        return rulesByNamespace;
    }

    private void add(Map<String, List<Rule>> rules, int manifest, JsonNode prefixes, boolean keepsPrefix) {
        String base = sources.folder(manifest);
        for (Map.Entry<String, JsonNode> entry : prefixes.properties()) {
            // A prefix such as "Twig_" ends inside the class's own name, so its rule belongs to the global namespace.
            String prefix = entry.getKey().replace('\\', '/');
            String namespace = prefix.endsWith("/") || prefix.endsWith("_") ? RepoPaths.parent(prefix) : prefix;
            for (String folder : BuildFiles.strings(entry.getValue())) {
                RepoPaths.resolve(base, folder)
                        .ifPresent(found -> rules.computeIfAbsent(namespace, unused -> new ArrayList<>())
                                .add(new Rule(manifest, found, keepsPrefix)));
            }
        }
    }
}
