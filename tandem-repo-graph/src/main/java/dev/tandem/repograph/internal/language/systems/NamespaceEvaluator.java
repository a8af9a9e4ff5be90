package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules that C++ and C# share: classes with bases, namespaces that span files, constructors and overloads. */
public abstract class NamespaceEvaluator extends SystemsEvaluator {
    /** What an operator calls. Its operand is the function's name, and the call's arguments are the operator's operands. */
    public static final String OPERATOR = "operator";

    private static final int MAX_OPEN_NAMESPACES = 200;

    protected final QualifiedNames names;
    private final Map<Scope, List<String>> searchPaths = new HashMap<>();

    private final Memo.Table<Global, StaticValue> globals = memo.table(Unknown.VALUE);

    private record Global(Scope namespace, String qualifier, String name, NameContext want) {}

    protected NamespaceEvaluator(SystemsResolver resolver, int file, LinkCollector links, QualifiedNames names) {
        super(resolver, file, links);
        this.names = names;
    }

    /** Picks the definitions in a namespace that are visible from the file {@code from}. */
    protected abstract StaticValue visible(QualifiedNames.Namesakes namesakes, NameContext want, int from);

    /** The namespaces that are open in a file without a directive of its own. */
    protected List<String> impliedNamespaces(int from) {
        return List.of();
    }

    @Override
    protected StaticValue lookUp(Scope from, String name, NameContext want) {
        for (Scope scope = from; scope != null; scope = scope.parent()) {
            StaticValue found = lookUpIn(scope, name, want);
            if (!found.isUnknown()) {
                return found;
            }
        }
        return inNamespaces(from, "", name, want).or(() -> External.named(name));
    }

    @Override
    protected final boolean hasOverloads() {
        return true;
    }

    /** Records an operator, unless its operands are all literals or unknown, and gives its result. */
    public static Expr operation(FactsBuilder facts, Node at, String function, List<Expr> operands) {
        boolean mayBeOverloaded = operands.stream().anyMatch(each -> !each.isUnknown() && each.op() != Op.BUILTIN);
        return mayBeOverloaded
                ? facts.call(at, Expr.special(OPERATOR, facts.freeName(function)), operands)
                : Expr.UNKNOWN;
    }

    /** What one scope says of a name, leaving aside the members of namespaces. */
    protected StaticValue lookUpIn(Scope scope, String name, NameContext want) {
        StaticValue found = bound(scope, name, want);
        if (!found.isUnknown() || scope.kind() == ScopeKind.FILE || scope.kind() == ScopeKind.NAMESPACE) {
            return found;
        }
        return scope.kind() == ScopeKind.TYPE
                ? inherited(whole(scope), name, want)
                : Symbols.of(want.select(scope.definitions(name)));
    }

    /** The type that a declaration is, or is a part of. */
    protected StaticType whole(Scope declaration) {
        return StaticType.of(declaration);
    }

    @Override
    protected List<Scope> declared(StaticType type, String name, NameContext want) {
        return want.select(type.definitions(name));
    }

    /** A name with a qualifier, which may be empty, from each namespace that the scope sees in turn. */
    protected final StaticValue inNamespaces(Scope from, String qualifier, String name, NameContext want) {
        Map<String, QualifiedNames.Namesakes> byPath = names.named(name);
        if (byPath.isEmpty()) {
            return Unknown.VALUE;
        }
        return globals.get(new Global(directivesAround(from), qualifier, name, want), () -> {
            for (String path : searchPath(from)) {
                QualifiedNames.Namesakes namesakes = byPath.get(DottedNames.join(path, qualifier));
                StaticValue found = namesakes == null ? Unknown.VALUE : visible(namesakes, want, from.file());
                if (!found.isUnknown()) {
                    return found;
                }
            }
            return Unknown.VALUE;
        });
    }

    /** The innermost scope that changes which namespaces are seen. */
    private static Scope directivesAround(Scope from) {
        Scope scope = from;
        while (scope.kind() != ScopeKind.NAMESPACE
                && scope.kind() != ScopeKind.FILE
                && scope.terms(EntryKind.WILDCARD).isEmpty()) {
            scope = Objects.requireNonNull(scope.parent());
        }
        return scope;
    }

    /** The namespaces whose members a scope sees, nearest first. */
    protected final List<String> searchPath(Scope from) {
        return searchPaths.computeIfAbsent(directivesAround(from), innermost -> {
            Set<String> paths = new LinkedHashSet<>();
            for (Scope scope = innermost; scope != null; scope = scope.parent()) {
                addNamespaces(scope, paths);
            }
            paths.addAll(impliedNamespaces(from.file()));
            return paths.stream().limit(MAX_OPEN_NAMESPACES).toList();
        });
    }

    /** The scope's own namespace, those that it opens, and those between it and the scope around it. */
    private static void addNamespaces(Scope scope, Set<String> paths) {
        String own = QualifiedNames.namespace(scope);
        paths.add(own);
        for (Term opened : scope.terms(EntryKind.WILDCARD)) {
            for (String base = own; paths.size() < MAX_OPEN_NAMESPACES; base = DottedNames.withoutLastPart(base)) {
                paths.add(DottedNames.join(base, opened.name()));
                if (base.isEmpty()) {
                    break;
                }
            }
        }
        Scope parent = scope.parent();
        int outerLength = parent == null ? 0 : QualifiedNames.namespace(parent).length();
        for (String path = own; path.length() > outerLength; path = DottedNames.withoutLastPart(path)) {
            paths.add(path);
        }
    }

    @Override
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        if (owner instanceof External qualifier) {
            Term first = term;
            while (first.size() > 0) {
                first = first.operand(0);
            }
            return inNamespaces(first.scope(), qualifier.path(), term.name(), want)
                    .or(() -> External.named(DottedNames.join(qualifier.path(), term.name())));
        }
        return super.member(owner, term, want);
    }

    @Override
    protected StaticValue special(Term term, NameContext want) {
        return switch (term.op()) {
            case NAMESPACE -> External.named(term.name());
            case SELF -> self(term.scope());
            case SUPER ->
                self(term.scope()) instanceof StaticType type
                        ? ancestry(type).stream().skip(1).findFirst().orElse(StaticType.FOREIGN)
                        : Unknown.VALUE;
            default -> Unknown.VALUE;
        };
    }

    protected StaticValue self(Scope from) {
        Scope type = from.enclosing(ScopeKind.TYPE);
        return type == null ? Unknown.VALUE : whole(type);
    }

    protected final StaticValue chooseOverload(Symbols functions, List<StaticValue> arguments) {
        return new OverloadChooser(this).choose(functions, arguments);
    }

    protected final List<StaticValue> arguments(Term call) {
        return call.operands(1).stream().map(this::value).toList();
    }

    @Override
    protected StaticValue callee(Term call, StaticValue callee) {
        if (call.operand(0).isSpecial(OPERATOR)) {
            return operator(call.operand(0).operand(0), arguments(call));
        }
        if (call.op() == Op.NEW || (callee instanceof Symbols named && NameContext.TYPE.prefers(named.first()))) {
            return valueOf(callee) instanceof StaticType type && type.slot() == null
                    ? constructor(type, call)
                    : Unknown.VALUE;
        }
        return callee instanceof Symbols symbols && symbols.first().kind() == ScopeKind.FUNCTION
                ? choose(symbols, call)
                : callee;
    }

    /** A method of the first operand, or else a function or static method that takes an operand's own class. */
    protected StaticValue operator(Term name, List<StaticValue> operands) {
        List<StaticType> classes = operands.stream()
                .flatMap(each -> Stream.ofNullable(asClass(each)))
                .toList();
        if (classes.isEmpty()) {
            return Unknown.VALUE;
        }
        StaticValue method = method(operands.get(0), name.name(), operands.subList(1, operands.size()));
        if (!method.isUnknown()) {
            return method;
        }
        List<StaticValue> places =
                new ArrayList<>(List.of(inNamespaces(name.scope(), "", name.name(), NameContext.CALLABLE)));
        for (StaticType type : classes) {
            places.add(inherited(type, name.name(), NameContext.CALLABLE));
            places.add(inNamespaces(type.declarations().get(0), "", name.name(), NameContext.CALLABLE));
        }
        List<Scope> functions = places.stream()
                .flatMap(found -> found instanceof Symbols symbols ? symbols.definitions().stream() : Stream.empty())
                .distinct()
                .filter(each -> !isInstanceMethod(each) && takes(each, operands))
                .toList();
        return functions.isEmpty()
                ? Unknown.VALUE
                : chooseOverload(
                        new Symbols(functions, null, List.of(), classes.get(0).confidence()), operands);
    }

    /** The overload of an object's method that takes these arguments. */
    protected final StaticValue method(StaticValue object, String name, List<StaticValue> arguments) {
        StaticType type = asClass(object);
        if (type == null || !(inherited(type, name, NameContext.CALLABLE) instanceof Symbols found)) {
            return Unknown.VALUE;
        }
        List<Scope> methods = found.definitions().stream()
                .filter(NamespaceEvaluator::isInstanceMethod)
                .toList();
        return methods.isEmpty()
                ? Unknown.VALUE
                : chooseOverload(found.narrowed(methods, type.confidence()), arguments);
    }

    /** Null unless it is a type of the repository. */
    protected static @Nullable StaticType asClass(StaticValue value) {
        return value instanceof StaticType type && !type.declarations().isEmpty() ? type : null;
    }

    private static boolean isInstanceMethod(Scope function) {
        return function.is(SymbolKind.METHOD) && !function.has(Flags.STATIC);
    }

    /** Whether some operand is of the class that the function wants in its place. */
    private boolean takes(Scope function, List<StaticValue> operands) {
        List<Entry> parameters = function.parameters();
        for (int i = 0; i < operands.size() && parameters.size() == operands.size(); i++) {
            StaticType given = asClass(operands.get(i));
            StaticType wanted = asClass(value(parameters.get(i).term()));
            if (given != null && wanted != null && ancestry(given).stream().anyMatch(wanted::sharesDeclaration)) {
                return true;
            }
        }
        return false;
    }

    /** Those of the functions that the call may run. */
    protected StaticValue choose(Symbols functions, Term call) {
        return chooseOverload(functions, arguments(call));
    }

    /** The type itself if it declares none that fits. */
    private StaticValue constructor(StaticType type, Term call) {
        return declaredConstructor(type, arguments(call))
                .or(() -> Symbols.of(type.declarations(), null, type.confidence()));
    }

    protected final StaticValue declaredConstructor(StaticType type, List<StaticValue> arguments) {
        List<Scope> constructors = type.declarations().stream()
                .flatMap(declaration -> declaration.uses().definitionsNamed(declaration.name()).stream()
                        .filter(each -> each.has(Flags.CONSTRUCTOR) && declaration.equals(each.parent())))
                .toList();
        return constructors.isEmpty()
                ? Unknown.VALUE
                : chooseOverload(new Symbols(constructors, type, List.of(), type.confidence()), arguments);
    }

    /** A method extends the nearest ones of its signature that can be overridden. */
    protected final void linkOverride(Scope method, StaticType owner) {
        List<String> signature = OverloadChooser.signature(method);
        List<StaticType> ancestors = ancestry(owner);
        for (StaticType ancestor : ancestors.subList(1, ancestors.size())) {
            List<Scope> namesakes = declared(ancestor, method.name(), NameContext.CALLABLE).stream()
                    .filter(each -> each.has(SystemsFlags.VIRTUAL)
                            && OverloadChooser.signature(each).size() == signature.size())
                    .toList();
            List<Scope> same = namesakes.stream()
                    .filter(each -> OverloadChooser.signature(each).equals(signature))
                    .toList();
            if (!same.isEmpty()) {
                link(Relation.EXTENDS, method, Symbols.oneOf(same, ancestor).atMost(ancestor.confidence()));
                return;
            }
            if (!namesakes.isEmpty() && !ancestor.arguments().isEmpty()) {
                link(
                        Relation.EXTENDS,
                        method,
                        Symbols.oneOf(namesakes, ancestor).atMost(Confidence.INFERRED));
                return;
            }
        }
    }
}
