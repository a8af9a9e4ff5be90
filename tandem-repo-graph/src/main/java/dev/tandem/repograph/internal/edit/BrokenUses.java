package dev.tandem.repograph.internal.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.graph.FileLink;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.live.Tracker;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the uses, in other files, that led to a definition before an edit and lead nowhere after it. A name that is now
 * inherited, or passed on from another file, still resolves and is not reported. Nor is a link that was only a guess.
 */
public final class BrokenUses {
    private static final int MAX_FILES = 200;
    private static final int MAX_SYMBOLS = 10;
    private static final int MAX_PLACES = 5;

    private BrokenUses() {}

    /** One sentence for each removed symbol that files in the scope still use. */
    public static List<String> of(Edit edit, Set<String> removed, Tracker tracker, Scope scope) {
        return tracker.ask(view -> describe(find(
                edit.path(),
                removed,
                tracker.suppose(view, Map.of(edit.path(), edit.before().getBytes(UTF_8)))
                        .graph(),
                tracker.suppose(view, Map.of(edit.path(), edit.after().getBytes(UTF_8)))
                        .graph(),
                scope)));
    }

    private static Map<String, Set<String>> find(String path, Set<String> removed, Graph past, Graph now, Scope scope) {
        Snapshot snapshot = past.snapshot();
        int file = snapshot.file(path);
        if (file == Sources.NO_FILE) {
            return Map.of();
        }
        List<Definition> definitions = snapshot.facts(file).definitions();
        BitSet gone = new BitSet();
        for (int index = 0; index < definitions.size(); index++) {
            gone.set(index, removed.contains(definitions.get(index).qualifiedName()));
        }
        Map<String, Set<String>> places = new TreeMap<>();
        for (FileLink use : Stream.concat(past.importers(file).stream(), past.users(file, gone, MAX_FILES).stream())
                .toList()) {
            Link link = use.link();
            String user = snapshot.path(use.file());
            if (use.file() != file
                    && link.target() != Link.WHOLE_FILE
                    && gone.get(link.target())
                    && link.confidence() != Confidence.AMBIGUOUS
                    && scope.covers(user)
                    && !resolves(now, now.snapshot().file(user), link)) {
                places.computeIfAbsent(definitions.get(link.target()).qualifiedName(), name -> new LinkedHashSet<>())
                        .add(user + ":" + link.line());
            }
        }
        return places;
    }

    private static boolean resolves(Graph graph, int file, Link old) {
        return Stream.concat(graph.uses(file).stream(), graph.imports(file).stream())
                .anyMatch(link -> link.line() == old.line()
                        && link.name().equals(old.name())
                        && link.target() != Link.WHOLE_FILE
                        && link.confidence() != Confidence.AMBIGUOUS);
    }

    private static List<String> describe(Map<String, Set<String>> places) {
        List<String> sentences = new ArrayList<>();
        places.entrySet().stream().limit(MAX_SYMBOLS).forEach(symbol -> {
            List<String> first = symbol.getValue().stream().limit(MAX_PLACES).toList();
            int more = symbol.getValue().size() - first.size();
            sentences.add(symbol.getKey() + " is gone, but is still used at " + String.join(", ", first)
                    + (more > 0 ? " and at least " + more + " more." : "."));
        });
        if (places.size() > MAX_SYMBOLS) {
            sentences.add("So are " + (places.size() - MAX_SYMBOLS) + " more symbols.");
        }
        return sentences;
    }
}
