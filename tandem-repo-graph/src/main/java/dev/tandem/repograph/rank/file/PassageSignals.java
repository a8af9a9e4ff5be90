package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Definition;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.NameMatch;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.span.Reading;
import dev.tandem.repograph.rank.task.Words;
import dev.tandem.repograph.rank.task.Zone;
import dev.tandem.repograph.scan.Role;
import dev.tandem.repograph.text.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What only a file's own text and facts can tell: its best passage, the phrases it shares, and its shape. */
final class PassageSignals {
    private static final int FEW_BRANCHES = 2;

    /** Such files are seldom shortlisted, so training would hold a signal of 1 too close to no effect. */
    private static final double OFF_TOPIC = 3;

    private final Shortlist shortlist;
    private final Inquiry inquiry;
    private final Snapshot snapshot;
    private final List<Reading> readings;
    private final Table<FileSignal> table;

    PassageSignals(Shortlist shortlist, List<Reading> readings, Table<FileSignal> table) {
        this.shortlist = shortlist;
        this.readings = readings;
        this.table = table;
        inquiry = shortlist.inquiry;
        snapshot = inquiry.corpus().snapshot();
    }

    void measure() {
        Words words = inquiry.words();
        double[] title = words.weights(word ->
                Math.min(1, words.weight(word, Zone.TITLE) + words.weight(word, Zone.VARIANT) / 2));
        List<double[]> scores = readings.stream()
                .map(reading -> reading.scores(inquiry.weights()))
                .toList();
        table.fillShares(FileSignal.BEST_PIECE, row -> best(row, piece -> scores.get(row)[piece]));
        table.fillShares(
                FileSignal.BEST_LOGIC_PIECE,
                row -> best(row, piece -> readings.get(row).branches(piece) > 0 ? scores.get(row)[piece] : 0));
        table.fillShares(
                FileSignal.BEST_TITLE_PIECE,
                row -> Arrays.stream(readings.get(row).scores(title)).max().orElse(0));
        table.fillShares(FileSignal.PHRASES, row -> readings.get(row).phrases());
        table.fillShares(FileSignal.TITLE_PHRASES, row -> readings.get(row).titlePhrases());
        table.fill(
                FileSignal.LONGEST_PHRASE,
                row -> StrictMath.log(Math.max(2, best(row, readings.get(row)::longestPhrase)) / 2));
        table.fillShares(FileSignal.SYMBOL_LIKE_TITLE, this::likestSymbol);
        shape();
        for (int row = 0; row < table.size(); row++) {
            if (!shortlist.isOnTopic(shortlist.files[row])) {
                table.set(signal(snapshot.role(shortlist.files[row])), row, OFF_TOPIC);
            }
        }
    }

    private double best(int row, IntToDoubleFunction ofPiece) {
        return IntStream.range(0, readings.get(row).pieces().size())
                .mapToDouble(ofPiece)
                .max()
                .orElse(0);
    }

    private double likestSymbol(int row) {
        double best = 0;
        for (Definition definition : snapshot.facts(shortlist.files[row]).definitions()) {
            NameMatch match = NameMatch.of(inquiry, definition.name());
            best = Math.max(best, match.titleRarity() * match.inTask());
        }
        return best;
    }

    private void shape() {
        int[] files = shortlist.files;
        int[] branches = readings.stream()
                .mapToInt(reading -> IntStream.range(0, reading.pieces().size())
                        .map(reading::branches)
                        .sum())
                .toArray();
        table.fillCentred(
                FileSignal.SIZE,
                row -> StrictMath.log1p(snapshot.document(files[row]).bodyTerms()));
        table.fillCentred(
                FileSignal.SYMBOLS,
                row -> StrictMath.log1p(snapshot.document(files[row]).counts().symbols()));
        table.fillCentred(
                FileSignal.IMPORTS,
                row -> StrictMath.log1p(snapshot.document(files[row]).counts().imports()));
        table.fillCentred(FileSignal.BRANCHES, row -> StrictMath.log1p(branches[row]));
        table.fill(FileSignal.NO_LOGIC, row -> branches[row] < FEW_BRANCHES ? 1 : 0);
        table.fillCentred(FileSignal.FAME, row -> StrictMath.log1p(mentions(files[row])));
        table.fill(FileSignal.ENTRY_POINT, row -> PathNames.isEntryPoint(snapshot.path(files[row])) ? 1 : 0);
    }

    /** How many files have this one's name. Reports name a well-known facade far more often than it is at fault. */
    private int mentions(int file) {
        return snapshot.filesWith(Terms.ofName(PathNames.subject(snapshot.path(file)))).length;
    }

    private static FileSignal signal(Role role) {
        return switch (role) {
            case TEST, TEST_SUPPORT -> FileSignal.IS_TEST;
            case EXAMPLE -> FileSignal.IS_EXAMPLE;
            case SOURCE, DOC, CONFIG, VENDORED, GENERATED, OTHER -> FileSignal.IS_OTHER;
        };
    }
}
