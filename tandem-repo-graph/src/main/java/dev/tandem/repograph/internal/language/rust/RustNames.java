package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Module;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks names up in Rust's blocks and modules, through imports, re-exports and globs. */
final class RustNames {
    private static final int MAX_NAMESAKES = 16;

    private final SystemsEvaluator evaluator;
    private final Project project;
    private final ModuleTree modules;
    private final Crates crates;
    private final Memo.Table<Item, StaticValue> items;

    private record Item(Scope scope, String name, NameContext want, boolean seesPrivate) {}

    RustNames(SystemsEvaluator evaluator, Project project, ModuleTree modules, Crates crates) {
        this.evaluator = evaluator;
        this.project = project;
        this.modules = modules;
        this.crates = crates;
        items = evaluator.memo.table(Unknown.VALUE);
    }

    StaticValue lookUp(Scope from, String name, NameContext want) {
        Scope module = ModuleTree.around(from);
        if (name.equals("crate") || name.equals("self") || name.equals("super")) {
            return inModule(module, name, want);
        }
        for (Scope scope = from; scope != null && !scope.equals(module); scope = scope.parent()) {
            StaticValue found = evaluator.bound(scope, name, want);
            if (scope.kind() == ScopeKind.TYPE) {
                found = name.equals("Self") ? self(scope) : found;
            } else if (found.isUnknown() && !scope.is(SymbolKind.CONSTANT)) {
                found = item(scope, name, want, true);
            }
            if (!found.isUnknown()) {
                return found;
            }
        }
        return inModule(module, name, want).or(() -> outside(module, name, want));
    }

    private StaticValue self(Scope type) {
        return type.is(SymbolKind.IMPL)
                ? evaluator.type(type.terms(EntryKind.OWNER).get(0))
                : StaticType.of(type);
    }

    private StaticValue outside(Scope module, String name, NameContext want) {
        StaticValue found = crate(module.file(), name);
        if (found.isUnknown() && want == NameContext.TYPE && crates.importsFromRoot(module.file())) {
            found = item(modules.root(module), name, want, false);
            found = found.or(() -> Symbols.oneOf(
                    modules.root(module).definitions(name).stream()
                            .filter(each -> each.is(SymbolKind.MODULE))
                            .toList(),
                    null));
        }
        return found.or(() -> External.named(name));
    }

    StaticValue crate(int from, String name) {
        return crates.library(from, name)
                .<StaticValue>map(
                        library -> new Module(project.uses(library.file()).fileScope(), library.confidence()))
                .orElse(Unknown.VALUE);
    }

    StaticValue inModule(Scope module, String name, NameContext want) {
        Scope relative = switch (name) {
            case "crate" -> modules.root(module);
            case "super" -> modules.parent(module);
            case "self" -> module;
            default -> null;
        };
        return relative != null ? new Module(relative, Confidence.EXTRACTED) : item(module, name, want, true);
    }

    private StaticValue item(Scope scope, String name, NameContext want, boolean seesPrivate) {
        return items.get(
                new Item(scope, name, want, seesPrivate),
                () -> named(scope, name, want, seesPrivate).or(() -> globbed(scope, name, want, seesPrivate)));
    }

    /** A module and a function can share a name, so what fits the place best is taken, be it defined or imported. */
    private StaticValue named(Scope scope, String name, NameContext want, boolean seesPrivate) {
        List<Scope> defined = want.select(scope.definitions(name).stream()
                .limit(MAX_NAMESAKES)
                .filter(each -> seesPrivate || !each.has(Flags.PRIVATE))
                .toList());
        StaticValue found = Symbols.oneOf(withoutRepeatedModules(defined), null);
        if (fits(found, want)) {
            return found;
        }
        for (Entry entry : scope.entries(name)) {
            if (entry.kind() == EntryKind.EXPORT || (seesPrivate && entry.kind() == EntryKind.IMPORT)) {
                StaticValue imported = evaluator.meaning(entry.term(), want);
                if (fits(found, want) && (fits(imported, want) || imported instanceof External)) {
                    // Two imports of one name are for different configurations.
                    found = imported.equals(found) ? found : found.atMost(Confidence.AMBIGUOUS);
                } else if (fits(imported, want)) {
                    found = found instanceof External ? imported.atMost(Confidence.AMBIGUOUS) : imported;
                } else if (found.isUnknown()) {
                    found = imported;
                }
            }
        }
        return found;
    }

    /** A module is often declared once for each configuration, with another visibility but the same file. */
    private List<Scope> withoutRepeatedModules(List<Scope> definitions) {
        Set<Optional<Scope>> bodies = new HashSet<>();
        return definitions.size() < 2
                ? definitions
                : definitions.stream()
                        .filter(each -> !each.is(SymbolKind.MODULE) || bodies.add(modules.body(each)))
                        .toList();
    }

    private static boolean fits(StaticValue value, NameContext want) {
        return value instanceof Symbols symbols && want.prefers(symbols.first());
    }

    private StaticValue globbed(Scope scope, String name, NameContext want, boolean seesPrivate) {
        for (Entry entry : scope.entries("")) {
            if (entry.kind() == EntryKind.WILDCARD_EXPORT || (seesPrivate && entry.kind() == EntryKind.WILDCARD)) {
                StaticValue found = inGlob(evaluator.type(entry.term()), scope, name, want);
                if (!found.isUnknown()) {
                    return found;
                }
            }
        }
        return Unknown.VALUE;
    }

    private StaticValue inGlob(StaticValue source, Scope importer, String name, NameContext want) {
        if (source instanceof Module module) {
            boolean ancestor = modules.lineage(ModuleTree.around(importer)).contains(module.scope());
            return item(module.scope(), name, want, ancestor).atMost(module.confidence());
        }
        return source instanceof StaticType type && !type.declarations().isEmpty()
                ? Symbols.of(want.select(type.declarations().get(0).definitions(name)), type, type.confidence())
                : Unknown.VALUE;
    }
}
