package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.MentionedFiles;
import dev.tandem.repograph.internal.rank.NameMatch;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.task.NameMention;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Measures the pieces of one file. */
public final class SpanSignals {
    private static final Set<String> CONSTRUCTORS = Set.of("__init__", "__new__", "constructor", "new", "initialize");

    private final RankingContext context;
    private final PieceMatches reading;
    private final List<Piece> pieces;
    private final List<Definition> definitions;
    private final Map<String, List<NameMention>> names = new HashMap<>();
    private final Table<SpanSignal> table;

    private SpanSignals(RankingContext context, PieceMatches reading) {
        this.context = context;
        this.reading = reading;
        pieces = reading.pieces();
        definitions = context.snapshot().facts(reading.file()).definitions();
        context.task()
                .names()
                .forEach(name -> names.computeIfAbsent(name.text(), text -> new ArrayList<>())
                        .add(name));
        table = new Table<>(pieces.size(), SpanSignal.values().length);
    }

    public static Table<SpanSignal> measure(RankingContext context, PieceMatches reading) {
        SpanSignals signals = new SpanSignals(context, reading);
        signals.text();
        for (int row = 0; row < signals.pieces.size(); row++) {
            signals.shape(row);
            signals.names(row);
        }
        signals.frames();
        signals.calls();
        return signals.table;
    }

    private void text() {
        Words words = context.words();
        shares(SpanSignal.TEXT, reading.scores(context.weights()));
        shares(SpanSignal.LOCAL_TEXT, reading.localScores(context.weights()));
        Map.of(
                        SpanSignal.LOCAL_TITLE, Zone.TITLE,
                        SpanSignal.LOCAL_PROSE, Zone.PROSE,
                        SpanSignal.LOCAL_CODE, Zone.CODE)
                .forEach((signal, zone) ->
                        shares(signal, reading.localScores(words.weights(word -> words.weight(word, zone)))));
        table.fillShares(SpanSignal.PHRASES, reading::phrases);
        table.fill(SpanSignal.LONGEST_PHRASE, row -> StrictMath.log(Math.max(1, reading.longestPhrase(row))));
        Map<Integer, Double> bestOfOwner = new HashMap<>();
        for (int row = 0; row < pieces.size(); row++) {
            bestOfOwner.merge(pieces.get(row).definition(), localText(row), Math::max);
        }
        table.fill(
                SpanSignal.TEXT_OF_OWNER,
                row -> bestOfOwner.getOrDefault(pieces.get(row).definition(), 0.0));
        table.fill(
                SpanSignal.TEXT_NEARBY,
                row -> (localText(row - 2) + localText(row - 1) + localText(row + 1) + localText(row + 2)) / 4);
    }

    private void shares(SpanSignal signal, double[] values) {
        table.fillShares(signal, row -> values[row]);
    }

    private double localText(int row) {
        return row < 0 || row >= pieces.size() ? 0 : table.get(SpanSignal.LOCAL_TEXT, row);
    }

    private void shape(int row) {
        Piece piece = pieces.get(row);

        table.set(SpanSignal.LINES, row, StrictMath.log(piece.lines()));
        table.set(
                SpanSignal.CODE_LINES, row, StrictMath.log1p(reading.layout().codeLines(piece.first(), piece.last())));
        table.set(SpanSignal.BRANCHES, row, StrictMath.log1p(reading.layout().branches(row)));
        table.set(SpanSignal.IS_TOP_LEVEL, row, piece.definition() == Definition.TOP_LEVEL);
        table.set(SpanSignal.IS_FIRST, row, row == 0);
        table.set(
                SpanSignal.POSITION,
                row,
                (double) piece.first() / reading.text().lineCount());
    }

    private void names(int row) {
        Piece piece = pieces.get(row);
        if (piece.definition() == Definition.TOP_LEVEL) {
            return;
        }
        Definition definition = definitions.get(piece.definition());
        boolean isFunction = Piece.isFunction(definition);
        String owner = isFunction ? DottedNames.lastPart(definition.owner()) : definition.name();
        table.set(SpanSignal.OWNER_IN_TITLE, row, NameMatch.of(context, owner).inTitle());
        for (NameMention name : names.getOrDefault(owner, List.of())) {
            table.set(name.zone() == Zone.TITLE ? SpanSignal.OWNER_NAMED_IN_TITLE : SpanSignal.OWNER_NAMED, row, true);
        }
        if (!isFunction) {
            return;
        }
        table.set(SpanSignal.IS_FUNCTION, row, true);
        table.set(
                SpanSignal.IS_TEST,
                row,
                definition.name().startsWith("test") || owner.equals("tests") || owner.equals("test"));
        table.set(SpanSignal.IS_PART, row, !piece.holds(definition.line()) || !piece.holds(definition.endLine()));
        if (definition.name().equals(owner) || CONSTRUCTORS.contains(definition.name())) {
            table.set(SpanSignal.IS_CONSTRUCTOR, row, true);
            return;
        }
        table.set(
                SpanSignal.IS_PRIVATE,
                row,
                definition.name().startsWith("_") || definition.signature().contains("private "));
        NameMatch match = NameMatch.of(context, definition.name());
        table.set(SpanSignal.NAME_IN_TITLE, row, match.inTitle());
        table.set(SpanSignal.NAME_IN_TASK, row, match.inTask());
        table.set(SpanSignal.NAME_RARITY, row, StrictMath.log1p(match.titleRarity()));
        for (NameMention name : names.getOrDefault(definition.name(), List.of())) {
            SpanSignal where = name.zone() == Zone.TITLE
                    ? SpanSignal.NAMED_IN_TITLE
                    : name.zone() == Zone.PROSE ? SpanSignal.NAMED_IN_PROSE : SpanSignal.NAMED_IN_CODE;
            table.raise(where, row, name.isCode() ? 1 : 0.5);
            table.raise(
                    SpanSignal.NAMED_WITH_OWNER,
                    row,
                    !owner.isEmpty() && name.qualifier().equals(owner) ? 1 : 0);
        }
    }

    private void frames() {
        int order = 0;
        for (MentionedFiles.Located frame : context.mentions().places()) {
            if (frame.file() != reading.file()) {
                continue;
            }
            order++;
            for (int row = 0; row < pieces.size(); row++) {
                Piece piece = pieces.get(row);
                boolean byName = piece.definition() != Definition.TOP_LEVEL
                        && definitions
                                .get(piece.definition())
                                .name()
                                .equals(frame.place().function());
                table.raise(
                        SpanSignal.FRAME_LINE, row, piece.holds(frame.place().line()) ? 1 : 0);
                table.raise(SpanSignal.FRAME_FUNCTION, row, byName ? 1 : 0);
                table.raise(SpanSignal.INNERMOST_FRAME, row, byName ? 1.0 / order : 0);
            }
        }
    }

    private void calls() {
        int[] rowOfLine = new int[reading.text().lineCount() + 1];
        for (int row = 0; row < pieces.size(); row++) {
            for (int line = pieces.get(row).first(); line <= pieces.get(row).last(); line++) {
                rowOfLine[line] = row;
            }
        }
        double[] byText = new double[definitions.size()];
        double[] byName = new double[definitions.size()];
        for (Link link :
                pieces.isEmpty() ? List.<Link>of() : context.corpus().graph().codeUses(reading.file())) {
            if (link.targetFile() == reading.file()
                    && link.target() >= 0
                    && link.target() != link.from()
                    && link.line() < rowOfLine.length) {
                int caller = rowOfLine[link.line()];
                double named = Math.max(
                        table.get(SpanSignal.NAMED_IN_TITLE, caller), table.get(SpanSignal.NAMED_IN_PROSE, caller));
                byText[link.target()] = Math.max(byText[link.target()], localText(caller));
                byName[link.target()] = Math.max(byName[link.target()], named);
            }
        }
        for (int row = 0; row < pieces.size(); row++) {
            if (table.get(SpanSignal.IS_FUNCTION, row) > 0) {
                table.set(SpanSignal.CALLED, row, byText[pieces.get(row).definition()]);
                table.set(
                        SpanSignal.CALLED_BY_NAMED, row, byName[pieces.get(row).definition()]);
            }
        }
    }
}
