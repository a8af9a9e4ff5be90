package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.Matches;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.Reading;
import java.util.Arrays;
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
        List<Reading> readings,
        List<NamedSymbol> named,
        Table<FileSignal> signals) {

    public static Candidates measure(RankingContext inquiry, IntPredicate inScope) {
        Shortlist shortlist = new Shortlist(inquiry, inScope);
        Matches matches = inquiry.matches().within(shortlist.files);
        List<Reading> readings = Arrays.stream(shortlist.files)
                .mapToObj(file -> new Reading(inquiry, file))
                .toList();
        Table<FileSignal> table = new Table<>(shortlist.files.length, FileSignal.values().length);
        new TextSignals(shortlist, matches, table).measure();
        List<NamedSymbol> named = new PointerSignals(shortlist, readings, table).measure();
        PassageSignals.measure(shortlist, readings, table);
        ShapeSignals.measure(shortlist, readings, table);
        HistorySignals.measure(shortlist, table);
        FolderSignals.measure(shortlist, table);
        GraphSignals.measure(shortlist, table);
        return new Candidates(shortlist, matches, readings, named, table);
    }
}
