package dev.tandem.repograph.internal.gaps;

import dev.tandem.core.internal.text.Spelling;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Collects the names and paths in a scope that a mistyped one may have meant. */
final class NearNames {
    private static final int MAX_SUGGESTIONS = 3;
    private static final int CHARS_PER_EDIT = 4;
    private static final int MAX_EDITS = 3;

    /** The distance of a whole name only breaks ties, so no more of it than this is compared. */
    private static final int MAX_COMPARED_CHARS = 300;

    private final Snapshot snapshot;
    private final Scope scope;
    private final String written;

    /** For each near name, the edits that its last part needs. */
    private final Map<String, Integer> edits = new HashMap<>();

    NearNames(Snapshot snapshot, Scope scope, String written) {
        this.snapshot = snapshot;
        this.scope = scope;
        this.written = written;
    }

    NearNames ofSymbols() {
        String name = written.substring(written.lastIndexOf('.') + 1);
        files().filter(file -> snapshot.document(file).counts().symbols() > 0).forEach(file -> {
            Workers.checkInterrupt();
            for (Definition definition : snapshot.facts(file).definitions()) {
                offer(name.equals(written) ? definition.name() : definition.qualifiedName(), definition.name(), name);
            }
        });
        return this;
    }

    /** Files and folders. A name without an extension is compared with files' names without theirs. */
    NearNames ofPaths() {
        String name = RepoPaths.name(written);
        files().mapToObj(snapshot::path).forEach(path -> {
            offer(path, name.contains(".") ? RepoPaths.name(path) : RepoPaths.stem(path), name);
        });
        files().mapToObj(file -> RepoPaths.parent(snapshot.path(file)))
                .distinct()
                .forEach(deepest -> {
                    for (String folder = deepest;
                            !folder.isEmpty() && scope.covers(folder);
                            folder = RepoPaths.parent(folder)) {
                        offer(folder, RepoPaths.name(folder), name);
                    }
                });
        return this;
    }

    private IntStream files() {
        return IntStream.range(0, snapshot.size()).filter(file -> scope.covers(snapshot.path(file)));
    }

    private void offer(String candidate, String lastPart, String writtenPart) {
        int allowed = Math.min(MAX_EDITS, Math.max(1, writtenPart.length() / CHARS_PER_EDIT));
        if (Math.abs(lastPart.length() - writtenPart.length()) <= allowed) {
            int needed = distance(lastPart, writtenPart);
            if (needed <= allowed && needed < writtenPart.length()) {
                edits.put(candidate, needed);
            }
        }
    }

    /** Those that need the fewest edits, nearest first. */
    List<String> best() {
        int fewest = edits.values().stream().min(Comparator.naturalOrder()).orElse(0);
        return edits.entrySet().stream()
                .filter(near -> near.getValue() == fewest)
                .map(near -> Map.entry(near.getKey(), distance(near.getKey(), written)))
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_SUGGESTIONS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** In any letter case. */
    private static int distance(String one, String other) {
        return Spelling.distance(comparable(one), comparable(other));
    }

    private static String comparable(String name) {
        return name.substring(Math.max(0, name.length() - MAX_COMPARED_CHARS)).toLowerCase(Locale.ROOT);
    }
}
