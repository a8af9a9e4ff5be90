package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The files that may use some definitions. Most users write the name or its owner's, or import it under another name. */
final class CandidateUsers {
    /** How strongly a file suggests that it is a user. */
    private static final byte UNNAMED = 1;

    private static final byte NAMED = 2;
    private static final byte IMPORTED = 4;
    private static final int STRONGEST_HINT = 2 * NAMED + IMPORTED;
    private static final int DISTANCE_BITS = 16;

    private CandidateUsers() {}

    /** Ascending. Of too many, the likeliest and then the nearest. */
    static int[] of(Graph graph, int file, BitSet definitions, int maxFiles) {
        Snapshot snapshot = graph.snapshot();
        if (!snapshot.isCode(file)) {
            return new int[0];
        }
        byte[] hints = hints(graph, file, definitions);
        IntList candidates = new IntList();
        for (int each = 0; each < hints.length; each++) {
            if (hints[each] > 0 && snapshot.isCode(each)) {
                candidates.add(each);
            }
        }
        if (candidates.size() <= maxFiles) {
            return candidates.toArray();
        }
        long[] order = new long[candidates.size()];
        for (int i = 0; i < order.length; i++) {
            int each = candidates.get(i);
            long doubt = ((long) STRONGEST_HINT - hints[each]) << DISTANCE_BITS;
            order[i] = (doubt + RepoPaths.distance(snapshot.path(file), snapshot.path(each))) << Integer.SIZE | each;
        }
        Arrays.sort(order);
        int[] kept = new int[maxFiles];
        Arrays.setAll(kept, i -> (int) order[i]);
        Arrays.sort(kept);
        return kept;
    }

    private static byte[] hints(Graph graph, int file, BitSet definitions) {
        Snapshot snapshot = graph.snapshot();
        byte[] hints = new byte[snapshot.size()];
        List<Definition> all = snapshot.symbols(file);
        TermTable names = new TermTable();
        definitions.stream()
                .mapToObj(all::get)
                .filter(each -> each.kind() != SymbolKind.ROUTE)
                .forEach(definition -> {
                    names.add(Terms.ofName(definition.name()));
                    if (definition.parent() != Definition.TOP_LEVEL) {
                        names.add(Terms.ofName(all.get(definition.parent()).name()));
                    }
                });
        for (int name = 0; name < names.size(); name++) {
            snapshot.postings(names.term(name), (each, bodyCount, nameCount) -> hints[each] = NAMED);
        }
        int subject = Terms.ofName(RepoPaths.subject(snapshot.path(file)));
        snapshot.postings(subject, (each, bodyCount, nameCount) -> hints[each] = (byte) (2 * hints[each]));
        addFixtureUsers(snapshot, file, hints);
        throughBarrels(graph, file).stream().forEach(each -> hints[each] = (byte) (hints[each] + IMPORTED));
        String language = snapshot.language(file);
        List<Definition> used = outermost(all, definitions);
        IntStream.concat(initializers(graph, language, used, hints), operatorUsers(snapshot, language, used))
                .forEach(each -> hints[each] = (byte) Math.max(hints[each], UNNAMED));
        return hints;
    }

    /** Pytest runs what a {@code conftest.py} holds for every test below it. */
    private static void addFixtureUsers(Snapshot snapshot, int file, byte[] hints) {
        String path = snapshot.path(file);
        if (RepoPaths.name(path).equals("conftest.py")) {
            for (int each : snapshot.filesUnder(path.substring(0, path.lastIndexOf('/') + 1))) {
                if (snapshot.language(each).equals(snapshot.language(file))) {
                    hints[each] = (byte) Math.max(hints[each], NAMED);
                }
            }
        }
    }

    /** For the members of a whole class, the files that name the class will do. */
    private static List<Definition> outermost(List<Definition> all, BitSet definitions) {
        return definitions.stream()
                .mapToObj(all::get)
                .filter(each -> each.kind() != SymbolKind.ROUTE)
                .filter(each -> each.parent() == Definition.TOP_LEVEL || !definitions.get(each.parent()))
                .toList();
    }

    /** A C++ member's initializer names only the member, whose type stands in a header. */
    private static IntStream initializers(Graph graph, String language, List<Definition> used, byte[] hints) {
        boolean constructs = language.equals("cpp")
                && used.stream().anyMatch(each -> each.name().equals(DottedNames.lastPart(each.owner())));
        return IntStream.range(0, constructs ? hints.length : 0)
                .filter(header -> hints[header] >= NAMED)
                .flatMap(header -> graph.importers(header).stream().mapToInt(FileLink::file));
    }

    private static IntStream operatorUsers(Snapshot snapshot, String language, List<Definition> used) {
        Set<String> languages = used.stream()
                .flatMap(each -> Operators.callingLanguages(language, each).stream())
                .collect(Collectors.toSet());
        return IntStream.range(0, languages.isEmpty() ? 0 : snapshot.size())
                .filter(each -> languages.contains(snapshot.language(each)));
    }

    /** The file, its importers, and the importers of those that only pass names on. */
    private static BitSet throughBarrels(Graph graph, int file) {
        Snapshot snapshot = graph.snapshot();
        BitSet reached = new BitSet();
        reached.set(file);
        Deque<Integer> open = new ArrayDeque<>(List.of(file));
        while (!open.isEmpty()) {
            for (FileLink arc : graph.importers(open.remove())) {
                if (!reached.get(arc.file())
                        && (snapshot.document(arc.file()).counts().symbols() == 0
                                || RepoPaths.isEntryPoint(snapshot.path(arc.file())))) {
                    open.add(arc.file());
                }
                reached.set(arc.file());
            }
        }
        return reached;
    }
}
