package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.graph.Graph;
import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Link;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.span.Piece;
import dev.tandem.repograph.rank.span.Reading;
import dev.tandem.repograph.rank.task.Zone;
import java.util.List;
import java.util.function.Predicate;

/** What the best matches and the named functions lead to. A fault often lies one call further. */
final class GraphSignals {
    private static final int BEST_PIECES = 3;
    private static final int MAX_NAMED = 12;
    private static final double MIN_NAMED_STRENGTH = 0.3;

    private final Shortlist shortlist;
    private final Graph graph;
    private final Snapshot snapshot;
    private final int[] files;
    private final Table<FileSignal> table;

    GraphSignals(Shortlist shortlist, Table<FileSignal> table) {
        this.shortlist = shortlist;
        this.table = table;
        graph = shortlist.inquiry.corpus().graph();
        snapshot = graph.snapshot();
        files = shortlist.files;
    }

    void measure(List<Reading> readings, List<NamedSymbol> named) {
        for (int row = 0; row < shortlist.leaders(); row++) {
            fromLeader(row, readings.get(row));
        }
        for (int row = 0; row < files.length; row++) {
            toLeaders(row);
        }
        named.stream()
                .filter(symbol -> symbol.zone() != Zone.CODE && symbol.strength() >= MIN_NAMED_STRENGTH)
                .filter(symbol -> Piece.isFunction(snapshot.definition(symbol.file(), symbol.definition())))
                .limit(MAX_NAMED)
                .forEach(symbol -> spread(
                        FileSignal.USED_BY_NAMED,
                        symbol.file(),
                        graph.uses(symbol.file()),
                        link -> link.from() == symbol.definition(),
                        symbol.strength()));
        table.fill(FileSignal.USED_BY_NAMED, row -> Math.min(1, table.get(FileSignal.USED_BY_NAMED, row)));
    }

    private void fromLeader(int row, Reading reading) {
        int leader = files[row];
        double weight = shortlist.leaderWeight(row);
        spread(FileSignal.IMPORTED_BY_LEADERS, leader, graph.imports(leader), link -> true, weight);
        spread(
                FileSignal.SUPERTYPE_OF_LEADER,
                leader,
                graph.uses(leader),
                link -> link.relation() == Relation.EXTENDS,
                weight);
        spread(
                FileSignal.USED_BY_LEADERS,
                leader,
                graph.uses(leader),
                link -> link.relation() == Relation.CALLS,
                weight);
        double[] scores = reading.scores(shortlist.inquiry.weights());
        for (int best : Order.top(scores, BEST_PIECES, piece -> true)) {
            Piece piece = reading.pieces().get(best);
            spread(
                    FileSignal.USED_BY_BEST_PIECES,
                    leader,
                    graph.uses(leader),
                    link -> link.relation() == Relation.CALLS && piece.holds(link.line()),
                    weight / BEST_PIECES);
        }
    }

    private void toLeaders(int row) {
        String folder = PathNames.folder(snapshot.path(files[row]));
        for (int leader = 0; leader < shortlist.leaders(); leader++) {
            int target = files[leader];
            if (leader != row && graph.imports(files[row]).stream().anyMatch(link -> link.targetFile() == target)) {
                table.add(FileSignal.IMPORTS_LEADERS, row, shortlist.leaderWeight(leader));
            }
            if (leader != row && PathNames.folder(snapshot.path(target)).equals(folder)) {
                table.add(FileSignal.BESIDE_LEADERS, row, shortlist.leaderWeight(leader) / 2);
            }
        }
    }

    /** Shares a weight among the files that some links lead to. The more there are, the less each gets. */
    private void spread(FileSignal signal, int from, List<Link> links, Predicate<Link> wanted, double weight) {
        int[] targets = links.stream()
                .filter(wanted)
                .mapToInt(Link::targetFile)
                .filter(target -> target != from)
                .distinct()
                .toArray();
        for (int target : targets) {
            if (shortlist.row(target) >= 0) {
                table.add(signal, shortlist.row(target), weight / Math.sqrt(targets.length));
            }
        }
    }
}
