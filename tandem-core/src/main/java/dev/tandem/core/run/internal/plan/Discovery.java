package dev.tandem.core.run.internal.plan;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Does without a graph: names the top of the tree, and the files whose paths share the task's rarer words. */
final class Discovery {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final int MIN_WORD_CHARS = 3;
    private static final int MAX_TOP_ENTRIES = 40;

    private Discovery() {}

    static String describe(Workspace workspace, String task, List<String> namedFiles, int maxFiles) {
        List<String> paths = workspace.list().stream().map(Entry::path).toList();
        if (paths.isEmpty()) {
            return "";
        }
        List<String> likely = Stream.concat(namedFiles.stream(), ranked(paths, words(task)))
                .distinct()
                .limit(maxFiles)
                .toList();
        String top = paths.stream()
                .map(path -> path.contains("/") ? path.substring(0, path.indexOf('/') + 1) : path)
                .distinct()
                .limit(MAX_TOP_ENTRIES)
                .collect(Collectors.joining(", "));
        return (likely.isEmpty() ? "" : "Files whose names match the task:\n- " + String.join("\n- ", likely) + "\n\n")
                + "At the top: " + top;
    }

    /** Each word of the task shares one vote among the paths that have it. */
    private static Stream<String> ranked(List<String> paths, Set<String> wanted) {
        Map<String, List<String>> pathsByWord = new TreeMap<>();
        for (String path : paths) {
            words(path).stream()
                    .filter(wanted::contains)
                    .forEach(word -> pathsByWord
                            .computeIfAbsent(word, unused -> new ArrayList<>())
                            .add(path));
        }
        Map<String, Double> votes = new TreeMap<>();
        pathsByWord
                .values()
                .forEach(sharing -> sharing.forEach(path -> votes.merge(path, 1.0 / sharing.size(), Double::sum)));
        return votes.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey);
    }

    private static Set<String> words(String text) {
        return WORD_BREAK
                .splitAsStream(text)
                .filter(word -> word.length() >= MIN_WORD_CHARS)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}
