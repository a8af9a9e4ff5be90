package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Signals from the imports and calls of the best matches. A fault often lies one call further. */
final class GraphSignals {
    private static final int PASSAGES = 3;

    private GraphSignals() {}

    static void measure(Shortlist shortlist, List<PieceMatches> pieceMatches, Table<FileSignal> table) {
        Graph graph = shortlist.context.corpus().graph();
        graph.linkAll(Arrays.copyOf(shortlist.files, shortlist.leaders()));
        for (int row = 0; row < shortlist.leaders(); row++) {
            int leader = shortlist.files[row];
            spread(shortlist, table, FileSignal.IMPORTED_BY_LEADERS, row, graph.imports(leader).stream());
            spread(
                    shortlist,
                    table,
                    FileSignal.CALLED_BY_LEADERS,
                    row,
                    graph.codeUses(leader).stream().filter(link -> link.relation() == Relation.CALLS));
            followPassages(shortlist, table, row, pieceMatches.get(row));
        }
    }

    private static void followPassages(
            Shortlist shortlist, Table<FileSignal> table, int leaderRow, PieceMatches reading) {
        double[] scores = reading.scores(shortlist.context.weights());
        int[] best = Order.top(scores, PASSAGES, piece -> true);
        for (Link link : shortlist.context.corpus().graph().codeUses(reading.file())) {
            int row = shortlist.row(link.targetFile());
            for (int piece : best) {
                if (row >= 0 && row != leaderRow && reading.pieces().get(piece).holds(link.line())) {
                    table.raise(
                            FileSignal.USED_BY_PASSAGES,
                            row,
                            shortlist.leaderWeight(leaderRow) * scores[piece] / scores[best[0]]);
                }
            }
        }
    }

    /** Shares a leader's weight among the files that its links lead to. The more there are, the less each gets. */
    private static void spread(
            Shortlist shortlist, Table<FileSignal> table, FileSignal signal, int leaderRow, Stream<Link> links) {
        int[] targets = links.mapToInt(Link::targetFile)
                .filter(target -> target != shortlist.files[leaderRow])
                .distinct()
                .toArray();
        for (int target : targets) {
            if (shortlist.row(target) >= 0) {
                table.add(signal, shortlist.row(target), shortlist.leaderWeight(leaderRow) / Math.sqrt(targets.length));
            }
        }
    }
}
