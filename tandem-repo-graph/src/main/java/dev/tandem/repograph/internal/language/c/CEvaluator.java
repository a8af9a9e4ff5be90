package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.NamespaceEvaluator;
import dev.tandem.repograph.internal.language.systems.OverloadChooser;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules of C and C++: what a file sees through its includes, and which body a declaration has. */
final class CEvaluator extends NamespaceEvaluator {
    /** The field or base class that a constructor's initializer names. */
    static final String INITIALIZED = "initialized";

    /** The type of an object that a declaration makes without writing a call. */
    static final String CONSTRUCTED = "constructed";

    private static final int MAX_NAMESAKES = 100;
    private static final Pattern POINTER_OPERATOR = Pattern.compile("operator(?:[-+<>=!]=?|\\+\\+|--|\\[]|&&|\\|\\|)");

    private final Includes includes;
    private final Set<Integer> included;
    private final Memo.Table<Scope, List<Scope>> knownBodies = memo.table(List.of());
    private final Memo.Table<NameIn, List<Scope>> nested = memo.table(List.of());

    CEvaluator(CResolver resolver, int file, LinkCollector links) {
        super(resolver, file, links, resolver.names);
        includes = resolver.includes;
        included = includes.closure(file);
    }

    /** What the file itself defines, else what it includes, else what the linker would find. */
    @Override
    protected StaticValue visible(QualifiedNames.Namesakes namesakes, NameContext want, int from) {
        Map<Integer, List<Scope>> byFile = namesakes.byFile();
        List<Scope> seen = usable(
                (byFile.size() < included.size() ? byFile.keySet() : included)
                        .stream()
                                .filter(each -> included.contains(each) || each == from)
                                .sorted()
                                .flatMap(each -> byFile.getOrDefault(each, List.of()).stream()),
                want);
        if (!seen.isEmpty()) {
            List<Scope> own = seen.stream().filter(each -> each.file() == from).toList();
            return choice(own.isEmpty() || isOverloadable(seen.get(0)) ? seen : own);
        }
        List<Scope> others = usable(byFile.getOrDefault(from, List.of()).stream(), want);
        if (others.isEmpty() && namesakes.shared().size() <= MAX_NAMESAKES) {
            others = nearest(usable(namesakes.shared().stream(), want));
        }
        return choice(others).atMost(Confidence.INFERRED);
    }

    private static List<Scope> usable(Stream<Scope> definitions, NameContext want) {
        List<Scope> fitting = want.select(definitions
                .filter(each -> !each.has(SystemsFlags.SECONDARY | Flags.CONSTRUCTOR))
                .limit(MAX_NAMESAKES)
                .toList());
        List<Scope> real =
                fitting.stream().filter(each -> !each.has(SystemsFlags.MACRO)).toList();
        return real.isEmpty() ? fitting : real;
    }

    private static boolean isOverloadable(Scope definition) {
        return definition.kind() == ScopeKind.FUNCTION && !definition.has(SystemsFlags.MACRO);
    }

    /** Functions are told apart later, and so is a variable's declaration from its definition. */
    private static StaticValue choice(List<Scope> definitions) {
        if (definitions.isEmpty() || isOverloadable(definitions.get(0))) {
            return Symbols.of(definitions);
        }
        List<Scope> whole =
                definitions.stream().filter(each -> !each.has(Flags.ABSTRACT)).toList();
        return Symbols.oneOf(whole.isEmpty() ? definitions.subList(0, 1) : whole, null);
    }

    private List<Scope> nearest(List<Scope> definitions) {
        List<Integer> files = includes.nearest(
                file, definitions.stream().map(Scope::file).distinct().toList());
        return definitions.stream().filter(each -> files.contains(each.file())).toList();
    }

    /** What is defined outside its class sees that class's members, and what the class sees. */
    @Override
    protected StaticValue lookUpIn(Scope scope, String name, NameContext want) {
        return super.lookUpIn(scope, name, want).or(() -> {
            StaticValue found = Unknown.VALUE;
            if (ownerOf(scope) instanceof StaticType owner
                    && !owner.declarations().isEmpty()) {
                for (Scope type = owner.declarations().get(0);
                        type != null && type.kind() == ScopeKind.TYPE;
                        type = type.parent()) {
                    StaticType outer = StaticType.of(type);
                    found = found.or(() -> inherited(outer, name, want));
                }
                found = found.atMost(owner.confidence());
            }
            return found;
        });
    }

    private StaticValue ownerOf(Scope definition) {
        List<Term> owners = definition.terms(EntryKind.OWNER);
        return owners.isEmpty() ? Unknown.VALUE : type(owners.get(0));
    }

    @Override
    protected StaticValue self(Scope from) {
        for (Scope scope = from; scope != null && scope.kind() != ScopeKind.TYPE; scope = scope.parent()) {
            if (ownerOf(scope) instanceof StaticType owner) {
                return owner;
            }
        }
        return super.self(from);
    }

    /** The members of its plain enums, and its forward-declared classes, are found by their path. */
    @Override
    protected List<Scope> declared(StaticType type, String name, NameContext want) {
        List<Scope> members = super.declared(type, name, want);
        if (!members.isEmpty()
                || type.declarations().isEmpty()
                || !type.declarations().get(0).isDefinition()) {
            return members;
        }
        Scope declaration = type.declarations().get(0);
        List<Scope> elsewhere = nested.get(
                new NameIn(declaration, name),
                () -> names.in(QualifiedNames.path(declaration), name).byFile().values().stream()
                        .flatMap(List::stream)
                        .limit(MAX_NAMESAKES)
                        .filter(each -> each.kind() != ScopeKind.FUNCTION && !each.has(SystemsFlags.SECONDARY))
                        .filter(each -> each.file() == declaration.file() || included.contains(each.file()))
                        .toList());
        return want.select(elsewhere);
    }

    /** A macro may open a namespace unseen, so an included name is also tried without its first qualifier. */
    @Override
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        StaticValue found = super.member(owner, term, want);
        if (found instanceof External
                && owner instanceof External qualifier
                && !qualifier.path().isEmpty()) {
            String[] parts = qualifier.path().split("\\.", 2);
            QualifiedNames.Namesakes namesakes = names.in(parts.length == 1 ? "" : parts[1], term.name());
            if (visible(namesakes, want, term.file()) instanceof Symbols symbols
                    && ("/" + project.folder(symbols.first().file()) + "/").contains("/" + parts[0] + "/")) {
                return symbols.atMost(Confidence.INFERRED);
            }
        }
        return found;
    }

    @Override
    protected StaticValue special(Term term, NameContext want) {
        if (term.isSpecial(INITIALIZED)) {
            return meaning(term.operand(0), NameContext.QUALIFIER);
        }
        if (!term.isSpecial(CWalker.POINTEE)) {
            return super.special(term, want);
        }
        StaticValue pointer = value(term.operand(0));
        if (!(pointer instanceof StaticType type)) {
            return pointer;
        }
        return type.isForeign() ? CppLibrary.pointee(type).atMost(type.confidence()) : operator(type, "operator->");
    }

    @Override
    protected StaticValue element(StaticType type) {
        return type.isForeign() ? CppLibrary.element(type) : operator(type, "operator[]");
    }

    /** A pointer to a class with the operator looks like an object of it, so the result is a guess. */
    private StaticValue operator(StaticType type, String name) {
        return inherited(type, name, NameContext.CALLABLE) instanceof Symbols operator
                ? resultOf(operator).atMost(Confidence.INFERRED)
                : type;
    }

    /** A pointer is not always told from an object, so an operator that pointers have too is a guess. */
    @Override
    protected StaticValue operator(Term name, List<StaticValue> operands) {
        boolean ofPointers = POINTER_OPERATOR.matcher(name.name()).matches()
                && !(name.name().equals("operator+") && operands.stream().allMatch(each -> asClass(each) != null));
        return super.operator(name, operands).atMost(ofPointers ? Confidence.INFERRED : Confidence.EXTRACTED);
    }

    @Override
    protected StaticValue impliedCallee(Term call, StaticValue callee) {
        Term written = call.operand(0);
        if (written.isSpecial(CONSTRUCTED)) {
            return made(type(written.operand(0)), call);
        }
        if (callee instanceof External function) {
            return made(CppLibrary.made(function), call);
        }
        boolean variable = callee instanceof Symbols symbols
                && symbols.first().kind() == ScopeKind.VALUE
                && !symbols.first().has(SystemsFlags.MACRO);
        if (written.isSpecial(INITIALIZED)) {
            return variable && !((Symbols) callee).first().has(SystemsFlags.INDIRECT)
                    ? made(valueOf(callee), call)
                    : Unknown.VALUE;
        }
        return variable || callee instanceof StaticType
                ? method(valueOf(callee), "operator()", arguments(call))
                : Unknown.VALUE;
    }

    /** The declared constructor that the arguments go to. One argument of the class itself is a copy, or a pointer. */
    private StaticValue made(StaticValue made, Term call) {
        StaticType type = asClass(made);
        if (type == null || type.slot() != null) {
            return Unknown.VALUE;
        }
        List<StaticValue> arguments = arguments(call);
        boolean copy = arguments.size() == 1
                && arguments.get(0) instanceof StaticType given
                && (given.name().equals("null") || ancestry(given).stream().anyMatch(type::sharesDeclaration));
        return copy ? Unknown.VALUE : declaredConstructor(type, arguments);
    }

    /** C has no overloads, and its calls keep no arguments. A macro among the arguments may stand for several. */
    @Override
    protected StaticValue choose(Symbols functions, Term call) {
        boolean plain = project.sources().language(call.file()).equals("c")
                || functions.definitions().size() == 1
                || functions.first().has(SystemsFlags.MACRO);
        return plain ? functions : super.choose(functions, call);
    }

    @Override
    protected Relation relationOfCall(Scope target) {
        return target.kind() == ScopeKind.VALUE && !target.has(SystemsFlags.MACRO)
                ? Relation.REFERENCES
                : Relation.CALLS;
    }

    /** A use of a declaration leads to its body, if the repository has one. */
    @Override
    protected Symbols targets(Symbols symbols) {
        if (!symbols.first().has(Flags.ABSTRACT) && symbols.definitions().size() == 1) {
            return symbols;
        }
        List<Scope> bodies = symbols.definitions().stream()
                .flatMap(each -> knownBodies.get(each, () -> bodies(each)).stream())
                .distinct()
                .toList();
        if (bodies.size() < 2) {
            return symbols.narrowed(bodies.isEmpty() ? List.of(symbols.first()) : bodies, Confidence.EXTRACTED);
        }
        List<Scope> own = bodies.stream().filter(each -> each.file() == file).toList();
        if (own.size() == 1 && symbols.confidence() != Confidence.AMBIGUOUS) {
            return symbols.narrowed(own, Confidence.EXTRACTED);
        }
        List<Scope> near = nearest(bodies);
        return symbols.narrowed(near, near.size() == 1 ? Confidence.INFERRED : Confidence.AMBIGUOUS);
    }

    private List<Scope> bodies(Scope declaration) {
        if (!declaration.has(Flags.ABSTRACT)) {
            return List.of(declaration);
        }
        return counterparts(declaration, QualifiedNames.container(declaration), each -> !each.has(Flags.ABSTRACT));
    }

    /** The other declarations of the same thing. A method's body may stand under a {@code using namespace}. */
    private List<Scope> counterparts(Scope one, String path, Predicate<Scope> wanted) {
        Set<Scope> candidates = new LinkedHashSet<>();
        String owner = one.definition().owner();
        for (String place : owner.isEmpty() ? List.of(path) : List.of(path, owner)) {
            QualifiedNames.Namesakes namesakes = names.in(place, one.name());
            namesakes.byFile().getOrDefault(one.file(), List.of()).stream()
                    .limit(MAX_NAMESAKES)
                    .forEach(candidates::add);
            if (!one.has(Flags.PRIVATE) && namesakes.shared().size() <= MAX_NAMESAKES) {
                candidates.addAll(namesakes.shared());
            }
        }
        candidates.removeIf(each -> each.kind() != one.kind() || each.has(SystemsFlags.MACRO));
        List<String> signature = OverloadChooser.signature(one);
        List<Scope> fitting = candidates.stream().filter(wanted).toList();
        List<Scope> same = fitting.stream()
                .filter(each -> OverloadChooser.signature(each).equals(signature))
                .toList();
        // Without overloads, the two may spell their parameters' types differently.
        return same.isEmpty() && candidates.size() - fitting.size() == 1 ? fitting : same;
    }

    /** A body refers to its declaration in a header, and a method extends the one that it overrides. */
    @Override
    protected void linkDefinition(Scope definition) {
        if (!isOverloadable(definition)) {
            return;
        }
        if (!definition.has(Flags.ABSTRACT | Flags.PRIVATE)) {
            String path = ownerOf(definition) instanceof StaticType owner
                            && !owner.declarations().isEmpty()
                            && owner.declarations().get(0).isDefinition()
                    ? QualifiedNames.path(owner.declarations().get(0))
                    : QualifiedNames.container(definition);
            List<Scope> declarations = counterparts(definition, path, each -> each.has(Flags.ABSTRACT)).stream()
                    .filter(each -> each.file() != file && included.contains(each.file()))
                    .toList();
            link(Relation.REFERENCES, definition, Symbols.oneOf(declarations, null));
        }
        if (definition.is(SymbolKind.METHOD)
                && !definition.has(Flags.CONSTRUCTOR)
                && self(definition) instanceof StaticType owner) {
            linkOverride(definition, owner);
        }
    }
}
