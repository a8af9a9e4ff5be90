package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.FileLayout;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;

/** What sort of file it is. Faults live in the logic of source more than in declarations, docs or tests. */
final class ShapeSignals {
    /** Such files are seldom shortlisted, so training would hold a signal of 1 too close to no effect. */
    static final double OFF_TOPIC = 3;

    private ShapeSignals() {}

    static void measure(Shortlist shortlist, List<PieceMatches> pieceMatches, Table<FileSignal> table) {
        Snapshot snapshot = shortlist.context.snapshot();
        int[] files = shortlist.files;
        List<FileLayout> layouts =
                pieceMatches.stream().map(PieceMatches::layout).toList();
        table.fillCentred(FileSignal.COMMENT_SHARE, row -> layouts.get(row).commentShare());
        table.fillCentred(
                FileSignal.MOST_BRANCHES,
                row -> StrictMath.log1p(layouts.get(row).mostBranches()));
        table.fillCentred(
                FileSignal.BRANCH_DENSITY,
                row -> StrictMath.log((1.0 + layouts.get(row).allBranches())
                        / (1 + snapshot.document(files[row]).bodyTerms())));
        table.fillCentred(
                FileSignal.MENTIONS,
                row -> StrictMath.log1p(shortlist.context.corpus().mentionCount(files[row])));
        for (int row = 0; row < files.length; row++) {
            table.set(FileSignal.ENTRY_POINT, row, RepoPaths.isEntryPoint(snapshot.path(files[row])));

            if (shortlist.context.corpus().isResource(files[row])) {
                table.set(FileSignal.IS_RESOURCE, row, OFF_TOPIC);
            } else if (!shortlist.isOnTopic(files[row])) {
                table.set(signal(snapshot.role(files[row])), row, OFF_TOPIC);
            }
        }
    }

    private static FileSignal signal(FileRole role) {
        return switch (role) {
            case TEST, TEST_SUPPORT -> FileSignal.IS_TEST;
            case EXAMPLE -> FileSignal.IS_EXAMPLE;
            case CONFIG -> FileSignal.IS_CONFIG;
            case SOURCE, DOC, VENDORED, GENERATED, OTHER -> FileSignal.IS_OTHER;
        };
    }
}
