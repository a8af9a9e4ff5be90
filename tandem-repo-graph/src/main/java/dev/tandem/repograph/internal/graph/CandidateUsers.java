package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** The files that may use some definitions. A user writes the name or its owner's, or imports it under another name. */
final class CandidateUsers {
    private static final int STRONGEST_HINT = 4;
    private static final int DISTANCE_BITS = 16;

    /** How the signature of an operator reads in Kotlin and C++, for a C# indexer, in Python and in Ruby. */
    private static final Pattern OPERATOR =
            Pattern.compile("\\boperator\\b|\\bthis\\[|^def __(?!init_)\\w+__|^def [^\\w\\s]");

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
            snapshot.postings(names.term(name), (each, bodyCount, nameCount) -> hints[each] = 1);
        }
        int subject = Terms.ofName(RepoPaths.subject(snapshot.path(file)));
        snapshot.postings(subject, (each, bodyCount, nameCount) -> hints[each] = (byte) (2 * hints[each]));
        addUnnamedUsers(snapshot, file, definitions, hints);
        throughBarrels(graph, file).stream().forEach(each -> hints[each] = (byte) (hints[each] + 2));
        return hints;
    }

    /** An operator is used without any name, and pytest runs what a {@code conftest.py} holds for every test below it. */
    private static void addUnnamedUsers(Snapshot snapshot, int file, BitSet definitions, byte[] hints) {
        String path = snapshot.path(file);
        boolean conftest = RepoPaths.name(path).equals("conftest.py");
        // For a whole file or class, those that name the class will do.
        boolean operator = definitions.cardinality() == 1
                && OPERATOR.matcher(snapshot.definition(file, definitions.nextSetBit(0))
                                .signature())
                        .find();
        if (conftest || operator) {
            for (int each : snapshot.filesUnder(operator ? "" : path.substring(0, path.lastIndexOf('/') + 1))) {
                hints[each] =
                        (byte) Math.max(hints[each], snapshot.language(each).equals(snapshot.language(file)) ? 1 : 0);
            }
        }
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
