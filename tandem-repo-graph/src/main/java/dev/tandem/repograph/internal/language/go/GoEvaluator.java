package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Module;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;
import java.util.Map;

/** Go's rules for names: scopes, the package, imports, receivers, embedding and interfaces. */
final class GoEvaluator extends SystemsEvaluator {
    private static final int MAX_NAMESAKES = 64;
    private static final int MAX_DEFINED_AS = 8;

    private final GoPackages packages;
    private final GoInterfaces interfaces;
    private final Memo.Table<Satisfaction, Boolean> satisfied = memo.table(false);

    private record Satisfaction(List<Scope> type, Scope contract) {}

    GoEvaluator(GoResolver resolver, int file, LinkCollector links) {
        super(resolver, file, links);
        packages = resolver.packages;
        interfaces = resolver.interfaces;
    }

    @Override
    protected StaticValue lookUp(Scope from, String name, NameContext want) {
        for (Scope scope = from; scope != null && scope.kind() != ScopeKind.FILE; scope = scope.parent()) {
            StaticValue found = bound(scope, name, want);
            if (found.isUnknown() && scope.kind() != ScopeKind.TYPE) {
                found = Symbols.oneOf(scope.definitions(name), null);
            }
            if (!found.isUnknown()) {
                return found;
            }
        }
        Map<String, List<GoPackages.Imported>> imports = packages.imports(from.file());
        List<GoPackages.Imported> named = imports.get(name);
        if (named != null) {
            GoPackages.Imported first = named.get(0);
            return new Module(project.uses(first.target().files().get(0)).fileScope(), first.confidence());
        }
        StaticValue found = inPackage(packages.of(from.file()), name, from.file());
        for (GoPackages.Imported dot : imports.getOrDefault(".", List.of())) {
            found = found.or(() -> inPackage(dot.target(), name, from.file()).atMost(dot.confidence()));
        }
        return found.or(() -> External.named(name));
    }

    private StaticValue inPackage(GoPackage target, String name, int from) {
        return Symbols.oneOf(visible(target.definitions(name), from), null);
    }

    /** Duplicates in a package are for different builds, so a file prefers its own. Only tests see test files. */
    private List<Scope> visible(List<Scope> definitions, int from) {
        if (definitions.size() > MAX_NAMESAKES) {
            return List.of();
        }
        List<Scope> own =
                definitions.stream().filter(each -> each.file() == from).toList();
        if (!own.isEmpty() || packages.isTest(from)) {
            return own.isEmpty() ? definitions : own;
        }
        return definitions.stream()
                .filter(each -> !packages.isTest(each.file()))
                .toList();
    }

    @Override
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        if (owner instanceof Module module) {
            return inPackage(packages.of(module.scope().file()), term.name(), term.file())
                    .atMost(module.confidence());
        }
        if (owner instanceof StaticType type
                && type.name().isEmpty()
                && !type.declarations().isEmpty()) {
            List<Entry> fields = type.declarations().get(0).entries(term.name());
            if (!fields.isEmpty()) {
                return value(fields.get(0).term()).atMost(type.confidence());
            }
        }
        return super.member(owner, term, want);
    }

    @Override
    public StaticValue inherited(StaticType type, String name, NameContext want) {
        // A type that is defined as another has its fields, but not its methods.
        return super.inherited(type, name, want)
                .or(() -> underlying(type) instanceof StaticType other
                        ? super.inherited(other, name, want)
                        : Unknown.VALUE);
    }

    @Override
    protected List<Scope> declared(StaticType type, String name, NameContext want) {
        Scope first = type.declarations().get(0);
        List<Scope> members = type.definitions(name);
        if (members.isEmpty() && isTopLevel(first)) {
            return visible(packages.of(first.file()).definitions(first.name() + "." + name), file);
        }
        return members;
    }

    private static boolean isTopLevel(Scope declaration) {
        return declaration.isDefinition() && declaration.definition().parent() == Definition.TOP_LEVEL;
    }

    private StaticValue underlying(StaticType type) {
        StaticValue value = type;
        for (int step = 0; step < MAX_DEFINED_AS; step++) {
            if (value instanceof StaticType named
                    && !named.declarations().isEmpty()
                    && named.declarations().get(0).is(SymbolKind.TYPE_ALIAS)) {
                value = within(named, declaredResult(named.declarations().get(0)));
            }
        }
        return value;
    }

    @Override
    protected StaticValue element(StaticType type) {
        return underlying(type) instanceof StaticType plain && plain.isForeign()
                ? plain.lastArgument().or(() -> plain.arguments().isEmpty() ? StaticType.FOREIGN : Unknown.VALUE)
                : Unknown.VALUE;
    }

    @Override
    protected StaticValue resultOfCalling(StaticType type) {
        return underlying(type) instanceof StaticType plain ? super.resultOfCalling(plain) : Unknown.VALUE;
    }

    @Override
    protected StaticValue special(Term term, NameContext want) {
        if (term.isSpecial(GoWalker.LITERAL_KEY)) {
            Term field = term.operand(0);
            return value(field.operand(0)) instanceof StaticType type && isMap(underlying(type))
                    ? meaning(term.operand(1), want)
                    : meaning(field, want);
        }
        if (term.isSpecial(GoWalker.KEY)
                && value(term.operand(0)) instanceof StaticType source
                && underlying(source) instanceof StaticType plain) {
            return plain.name().equals(BuiltinTypes.ARRAY)
                    ? StaticType.FOREIGN
                    : plain.argument(0).atMost(plain.confidence());
        }
        return Unknown.VALUE;
    }

    private static boolean isMap(StaticValue value) {
        return value instanceof StaticType type
                && (type.name().equals(GoWalker.MAP) || type.name().equals(BuiltinTypes.ARRAY));
    }

    @Override
    protected Relation relationOfCall(Scope target) {
        return NameContext.TYPE.prefers(target) ? Relation.REFERENCES : Relation.CALLS;
    }

    /** A type extends the interfaces that it satisfies. Only the names of types are compared, so that is a guess. */
    @Override
    protected void linkDefinition(Scope definition) {
        if (definition.is(SymbolKind.METHOD) && definition.has(SystemsFlags.OF_RECEIVER)) {
            Scope top = definition.uses().fileScope();
            if (valueOf(lookUp(top, definition.definition().owner(), NameContext.TYPE)) instanceof StaticType type) {
                for (Scope contract : interfaces.declaring(definition.name())) {
                    if (satisfies(type, contract)) {
                        link(Relation.EXTENDS, definition, inferred(contract.definitions(definition.name())));
                    }
                }
            }
        } else if (definition.has(SystemsFlags.NOMINAL)
                && isTopLevel(definition)
                && !definition.is(SymbolKind.INTERFACE)) {
            packages.of(file).methods(definition.name()).stream()
                    .flatMap(method -> interfaces.declaring(method.name()).stream())
                    .distinct()
                    .filter(contract -> satisfies(StaticType.of(definition), contract))
                    .forEach(contract -> link(Relation.EXTENDS, definition, inferred(List.of(contract))));
        }
    }

    private static StaticValue inferred(List<Scope> definitions) {
        return Symbols.of(definitions, null, Confidence.INFERRED);
    }

    private boolean satisfies(StaticType type, Scope contract) {
        return satisfied.get(new Satisfaction(type.declarations(), contract), () -> hasMethodsOf(type, contract));
    }

    /** A match on one method is treated as coincidence, unless the two are in one package or the file imports the interface's. */
    private boolean hasMethodsOf(StaticType type, Scope contract) {
        int count = 0;
        for (StaticType part : ancestry(StaticType.of(contract))) {
            for (Scope wanted : part.declarations().isEmpty()
                    ? List.<Scope>of()
                    : part.declarations().get(0).children()) {
                if (wanted.is(SymbolKind.METHOD)) {
                    count++;
                    if (!(inherited(type, wanted.name(), NameContext.CALLABLE) instanceof Symbols own)
                            || !GoInterfaces.agree(own.first(), wanted)) {
                        return false;
                    }
                }
            }
        }
        GoPackage home = packages.of(contract.file());
        return count > 1
                || home.equals(packages.of(file))
                || packages.imports(file).values().stream()
                        .flatMap(List::stream)
                        .anyMatch(imported -> imported.target().equals(home));
    }
}
