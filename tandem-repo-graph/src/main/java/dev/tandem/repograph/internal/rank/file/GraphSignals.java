package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.model.Table;
import java.util.stream.Stream;

/** What the best matches lead to. A fault often lies one call further. */
final class GraphSignals {
    private final Shortlist shortlist;
    private final Table<FileSignal> table;

    GraphSignals(Shortlist shortlist, Table<FileSignal> table) {
        this.shortlist = shortlist;
        this.table = table;
    }

    void measure() {
        Graph graph = shortlist.inquiry.corpus().graph();
        for (int row = 0; row < shortlist.leaders(); row++) {
            int leader = shortlist.files[row];
            spread(FileSignal.IMPORTED_BY_LEADERS, row, graph.imports(leader).stream());
            spread(
                    FileSignal.CALLED_BY_LEADERS,
                    row,
                    graph.uses(leader).stream().filter(link -> link.relation() == Relation.CALLS));
        }
    }

    /** Shares a leader's weight among the files that its links lead to. The more there are, the less each gets. */
    private void spread(FileSignal signal, int leaderRow, Stream<Link> links) {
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
