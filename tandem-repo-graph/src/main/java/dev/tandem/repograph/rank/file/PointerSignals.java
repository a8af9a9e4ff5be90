package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Definition;
import dev.tandem.repograph.rank.Pointers;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.task.Name;
import dev.tandem.repograph.rank.task.Place;
import dev.tandem.repograph.rank.task.Zone;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Whether the task names a file, a module or a symbol in it, or has it in a stack trace. */
final class PointerSignals {
    private static final Set<SymbolKind> MEMBERS =
            EnumSet.of(SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.FIELD, SymbolKind.CONSTANT);
    private static final List<FileSignal> SUMS = List.of(
            FileSignal.TYPE_IN_TITLE,
            FileSignal.TYPE_IN_PROSE,
            FileSignal.TYPE_IN_CODE,
            FileSignal.MEMBER_IN_TITLE,
            FileSignal.MEMBER_IN_PROSE,
            FileSignal.MEMBER_IN_CODE,
            FileSignal.WORD_DEFINED);

    private final Shortlist shortlist;
    private final Snapshot snapshot;
    private final Table<FileSignal> table;
    private final List<NamedSymbol> named = new ArrayList<>();

    PointerSignals(Shortlist shortlist, Table<FileSignal> table) {
        this.shortlist = shortlist;
        this.table = table;
        snapshot = shortlist.inquiry.corpus().snapshot();
    }

    /** Gives the definitions in shortlisted files that the task names as code. */
    List<NamedSymbol> measure() {
        Pointers pointers = shortlist.inquiry.pointers();
        pointers.places().stream()
                .filter(place -> shortlist.row(place.file()) >= 0)
                .forEach(this::place);
        pointers.modules().stream()
                .filter(module -> shortlist.row(module.file()) >= 0)
                .forEach(this::module);
        pointers.symbols().stream()
                .filter(symbol -> shortlist.row(symbol.file()) >= 0)
                .forEach(this::symbol);
        SUMS.forEach(signal -> table.fill(signal, row -> StrictMath.log1p(table.get(signal, row))));
        return named;
    }

    private void place(Pointers.Located place) {
        int row = shortlist.row(place.file());
        if (place.place().trace() == Place.NO_TRACE) {
            table.raise(FileSignal.PATH_NAMED, row, place.strength());
        } else {
            table.raise(FileSignal.IN_TRACE, row, place.strength());
            table.raise(FileSignal.TRACE_DEPTH, row, place.strength() / (1 + place.depth()));
        }
    }

    private void module(Pointers.Named module) {
        FileSignal signal = module.name().zone() == Zone.CODE ? FileSignal.MODULE_IN_CODE : FileSignal.MODULE_NAMED;
        boolean isPackage = PathNames.isEntryPoint(snapshot.path(module.file()));
        table.raise(signal, shortlist.row(module.file()), module.strength() * (isPackage ? 0.3 : 1));
    }

    private void symbol(Pointers.Named symbol) {
        Name name = symbol.name();
        int row = shortlist.row(symbol.file());
        List<Definition> definitions = snapshot.facts(symbol.file()).definitions();
        boolean counted = false;
        for (int index = 0; index < definitions.size(); index++) {
            Definition definition = definitions.get(index);
            if (!definition.name().equalsIgnoreCase(name.text())) {
                continue;
            }
            boolean isType = !MEMBERS.contains(definition.kind());
            boolean exact = definition.name().equals(name.text()) && (name.isCode() || isType);
            boolean qualified = exact && isQualifiedBy(name.qualifier(), definition, symbol.file());
            if (!counted) {
                table.add(exact ? signal(isType, name.zone()) : FileSignal.WORD_DEFINED, row, symbol.strength());
                counted = true;
            }
            if (qualified) {
                table.raise(FileSignal.QUALIFIED, row, name.zone() == Zone.CODE ? 0.4 : 1);
            }
            if (exact) {
                named.add(new NamedSymbol(symbol.file(), index, name.zone(), qualified ? 1 : symbol.strength()));
            }
        }
    }

    private boolean isQualifiedBy(String qualifier, Definition definition, int file) {
        return !qualifier.isEmpty()
                && (qualifier.equalsIgnoreCase(
                                definition.owner().substring(definition.owner().lastIndexOf('.') + 1))
                        || qualifier.equals(PathNames.subject(snapshot.path(file))));
    }

    private static FileSignal signal(boolean isType, Zone zone) {
        return switch (zone) {
            case TITLE, VARIANT -> isType ? FileSignal.TYPE_IN_TITLE : FileSignal.MEMBER_IN_TITLE;
            case PROSE -> isType ? FileSignal.TYPE_IN_PROSE : FileSignal.MEMBER_IN_PROSE;
            case CODE -> isType ? FileSignal.TYPE_IN_CODE : FileSignal.MEMBER_IN_CODE;
        };
    }
}
