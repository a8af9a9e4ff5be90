package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.Matches;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The second pass: the shortlisted files, each read and measured. Lists and table share their rows.
 *
 * @param matches those within the shortlist
 */
public record Candidates(
        Shortlist shortlist,
        Matches matches,
        List<PieceMatches> pieceMatches,
        List<NamedSymbol> named,
        Table<FileSignal> signals) {

    public static Candidates measure(RankingContext context, IntPredicate inScope) {
        Shortlist shortlist = new Shortlist(context, inScope);
        Matches matches = context.matches().within(shortlist.files);
        List<PieceMatches> pieceMatches =
                context.corpus().graph().mapTexts(shortlist.files, file -> new PieceMatches(context, file));
        Table<FileSignal> table = new Table<>(shortlist.files.length, FileSignal.values().length);
        new TextSignals(shortlist, matches, table).measure();
        List<NamedSymbol> named = new MentionSignals(shortlist, pieceMatches, table).measure();
        PassageSignals.measure(shortlist, pieceMatches, table);
        ShapeSignals.measure(shortlist, pieceMatches, table);
        HistorySignals.measure(shortlist, table);
        FolderSignals.measure(shortlist, table);
        GraphSignals.measure(shortlist, pieceMatches, table);
        return new Candidates(shortlist, matches, pieceMatches, named, table);
    }
}
