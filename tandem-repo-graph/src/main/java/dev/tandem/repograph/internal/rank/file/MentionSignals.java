package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.MentionedFiles;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.Piece;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.rank.task.NameMention;
import dev.tandem.repograph.internal.rank.task.PathMention;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Whether the task names a file or a symbol in it, or has it in a stack trace. */
record MentionSignals(Shortlist shortlist, List<PieceMatches> pieceMatches, Table<FileSignal> table) {
    private static final Set<SymbolKind> MEMBERS =
            EnumSet.of(SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.FIELD, SymbolKind.CONSTANT);

    /** A name in a snippet or a log is less often relevant than one in the report's own words. */
    private static final double IN_CODE = 0.4;

    /** Gives the definitions in shortlisted files that the task names as code. */
    List<NamedSymbol> measure() {
        List<NamedSymbol> named = new ArrayList<>();
        MentionedFiles mentions = shortlist.context.mentions();
        mentions.places().stream()
                .filter(place -> shortlist.row(place.file()) >= 0)
                .forEach(this::place);
        mentions.symbols().stream()
                .filter(symbol -> shortlist.row(symbol.file()) >= 0)
                .forEach(symbol -> symbol(symbol, named));
        table.fill(FileSignal.TYPE_NAMED, row -> StrictMath.log1p(table.get(FileSignal.TYPE_NAMED, row)));
        return named;
    }

    private void place(MentionedFiles.Located place) {
        int row = shortlist.row(place.file());
        if (place.place().trace() == PathMention.NO_TRACE) {
            table.raise(FileSignal.PATH_NAMED, row, place.strength());
        } else {
            table.raise(FileSignal.IN_TRACE, row, place.strength());
            table.raise(FileSignal.TRACE_DEPTH, row, place.strength() / (1 + place.depth()));
        }
    }

    private void symbol(MentionedFiles.Named symbol, List<NamedSymbol> named) {
        NameMention name = symbol.name();
        int row = shortlist.row(symbol.file());
        List<Definition> definitions =
                shortlist.context.snapshot().facts(symbol.file()).definitions();
        boolean namesType = false;
        for (int index = 0; index < definitions.size(); index++) {
            Definition definition = definitions.get(index);
            boolean isType = !MEMBERS.contains(definition.kind());
            if (!definition.name().equals(name.text()) || !(name.isCode() || isType)) {
                continue;
            }
            namesType |= isType;
            boolean qualified = isQualifiedBy(name.qualifier(), definition, symbol.file());
            double strength = qualified ? 1 : symbol.strength();
            table.raise(FileSignal.QUALIFIED, row, qualified ? weight(name) : 0);
            if (Piece.isFunction(definition)) {
                int branches = pieceMatches.get(row).layout().branchesOf(index);
                table.raise(FileSignal.LOGIC_NAMED, row, strength * weight(name) * StrictMath.log(2.0 + branches));
            }
            named.add(new NamedSymbol(symbol.file(), index, name.zone(), strength));
        }
        table.add(FileSignal.TYPE_NAMED, row, namesType && name.zone() != Zone.CODE ? symbol.strength() : 0);
    }

    private static double weight(NameMention name) {
        return name.zone() == Zone.CODE ? IN_CODE : 1;
    }

    private boolean isQualifiedBy(String qualifier, Definition definition, int file) {
        return !qualifier.isEmpty()
                && (qualifier.equalsIgnoreCase(DottedNames.lastPart(definition.owner()))
                        || qualifier.equals(
                                RepoPaths.subject(shortlist.context.snapshot().path(file))));
    }
}
