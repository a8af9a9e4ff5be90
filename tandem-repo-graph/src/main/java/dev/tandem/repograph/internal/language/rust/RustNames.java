package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.Project;
import dev.tandem.repograph.internal.language.systems.Evaluator;
import dev.tandem.repograph.internal.language.systems.Type;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.systems.Value;
import dev.tandem.repograph.internal.language.systems.Value.External;
import dev.tandem.repograph.internal.language.systems.Value.Module;
import dev.tandem.repograph.internal.language.systems.Value.Symbols;
import dev.tandem.repograph.internal.language.systems.Want;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Role;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks names up in Rust's blocks and modules, through imports, re-exports and globs. */
final class RustNames {
    private static final int MAX_NAMESAKES = 16;

    private final Evaluator evaluator;
    private final Project project;
    private final ModuleTree modules;
    private final Crates crates;

    private record Item(Scope scope, String name, Want want, boolean seesPrivate) {}

    RustNames(Evaluator evaluator, Project project, ModuleTree modules, Crates crates) {
        this.evaluator = evaluator;
        this.project = project;
        this.modules = modules;
        this.crates = crates;
    }

    Value lookUp(Scope from, String name, Want want) {
        Scope module = ModuleTree.around(from);
        if (name.equals("crate") || name.equals("self") || name.equals("super")) {
            return inModule(module, name, want);
        }
        for (Scope scope = from; scope != null && !scope.equals(module); scope = scope.parent()) {
            Value found = evaluator.bound(scope, name, want);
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

    private Value self(Scope type) {
        return type.is(SymbolKind.IMPL) ? evaluator.type(type.terms(Role.OWNER).get(0)) : Type.of(type);
    }

    private Value outside(Scope module, String name, Want want) {
        Value found = crate(module.file(), name);
        if (found.isUnknown() && want == Want.TYPE && crates.importsFromRoot(module.file())) {
            found = item(modules.root(module), name, want, false);
            found = found.or(() -> Symbols.oneOf(
                    modules.root(module).definitions(name).stream()
                            .filter(each -> each.is(SymbolKind.MODULE))
                            .toList(),
                    null));
        }
        return found.or(() -> External.named(name));
    }

    Value crate(int from, String name) {
        return crates.library(from, name)
                .<Value>map(library -> new Module(project.uses(library.file()).fileScope(), library.confidence()))
                .orElse(Unknown.VALUE);
    }

    Value inModule(Scope module, String name, Want want) {
        Scope relative = switch (name) {
            case "crate" -> modules.root(module);
            case "super" -> modules.parent(module);
            case "self" -> module;
            default -> null;
        };
        return relative != null ? new Module(relative, Confidence.EXTRACTED) : item(module, name, want, true);
    }

    private Value item(Scope scope, String name, Want want, boolean seesPrivate) {
        return evaluator.once(
                new Item(scope, name, want, seesPrivate),
                () -> named(scope, name, want, seesPrivate).or(() -> globbed(scope, name, want, seesPrivate)));
    }

    /** A module and a function can share a name, so what fits the place best is taken, be it defined or imported. */
    private Value named(Scope scope, String name, Want want, boolean seesPrivate) {
        List<Scope> defined = want.select(scope.definitions(name).stream()
                .limit(MAX_NAMESAKES)
                .filter(each -> seesPrivate || !each.has(Flags.PRIVATE))
                .toList());
        Value found = Symbols.oneOf(withoutRepeatedModules(defined), null);
        if (fits(found, want)) {
            return found;
        }
        for (Entry entry : scope.entries(name)) {
            if (entry.role() == Role.EXPORT || (seesPrivate && entry.role() == Role.IMPORT)) {
                Value imported = evaluator.meaning(entry.term(), want);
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

    private static boolean fits(Value value, Want want) {
        return value instanceof Symbols symbols && want.prefers(symbols.first());
    }

    private Value globbed(Scope scope, String name, Want want, boolean seesPrivate) {
        for (Entry entry : scope.entries("")) {
            if (entry.role() == Role.WILDCARD_EXPORT || (seesPrivate && entry.role() == Role.WILDCARD)) {
                Value found = inGlob(evaluator.type(entry.term()), scope, name, want);
                if (!found.isUnknown()) {
                    return found;
                }
            }
        }
        return Unknown.VALUE;
    }

    private Value inGlob(Value source, Scope importer, String name, Want want) {
        if (source instanceof Module module) {
            boolean ancestor = modules.lineage(ModuleTree.around(importer)).contains(module.scope());
            return item(module.scope(), name, want, ancestor).atMost(module.confidence());
        }
        return source instanceof Type type && !type.declarations().isEmpty()
                ? Symbols.of(want.select(type.declarations().get(0).definitions(name)), type, type.confidence())
                : Unknown.VALUE;
    }
}
