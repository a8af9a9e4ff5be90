package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.LinkCollector.Site;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Module;
import dev.tandem.repograph.internal.language.systems.StaticValue.Slot;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.language.uses.Use;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Finds where the uses of one file lead, by following declared types through each expression. */
public abstract class SystemsEvaluator {
    /** The parameter of a lambda that is all that its operand, a function, is given. If that is a library's, so is it. */
    public static final String GIVEN_BY = "given by";

    private static final int MAX_DEPTH = 120;
    private static final int MAX_ANCESTORS = 64;
    private static final int MAX_TYPE_ARGUMENTS = 8;

    protected final Project project;
    protected final int file;
    private final SystemsGuesser guesses;
    private final StandardLibrary library;
    protected final LinkCollector links;

    /** Every table of this evaluator and its helpers comes from here, so that they share one limit on depth. */
    public final Memo memo = new Memo(MAX_DEPTH);

    private final Memo.Table<Meaning, StaticValue> meanings = memo.table(Unknown.VALUE);
    private final Memo.Table<Term, StaticValue> callees = memo.table(Unknown.VALUE);
    private final Memo.Table<Scope, StaticValue> results = memo.table(Unknown.VALUE);

    private record Meaning(Term term, NameContext want) {}

    protected SystemsEvaluator(SystemsResolver resolver, int file, LinkCollector links) {
        project = resolver.project;
        guesses = resolver.guesses;
        library = resolver.library;
        this.file = file;
        this.links = links;
    }

    /** What a bare name means in a scope. */
    protected abstract StaticValue lookUp(Scope scope, String name, NameContext want);

    /** The members of this name that the type itself declares. */
    protected abstract List<Scope> declared(StaticType type, String name, NameContext want);

    /** Links that no use records, such as those of overriding methods. */
    protected abstract void linkDefinition(Scope definition);

    /** If not, several members of one name are for different builds, and so are ambiguous. */
    protected boolean hasOverloads() {
        return false;
    }

    /** A form that only this language has. */
    protected StaticValue special(Term term, NameContext want) {
        return Unknown.VALUE;
    }

    /** What indexing a value of this type gives, or looping over it. */
    protected StaticValue element(StaticType type) {
        return type.isForeign() ? type.lastArgument() : Unknown.VALUE;
    }

    /** The value of a name from outside the repository, or of calling it. */
    private StaticValue external(External name, Supplier<StaticValue> firstArgument) {
        StaticType receiver = name.receiver();
        return receiver == null
                ? library.function(name, firstArgument)
                : library.member(receiver, name, firstArgument).atMost(receiver.confidence());
    }

    /** What a call runs, given what its first operand names. */
    protected StaticValue callee(Term call, StaticValue named) {
        return named;
    }

    /** What a call runs besides its callee, such as the constructor behind {@code make_unique}. */
    protected StaticValue impliedCallee(Term call, StaticValue callee) {
        return Unknown.VALUE;
    }

    /** Those of a name's meanings that take so many type arguments, in a language where that tells them apart. */
    protected StaticValue ofArity(StaticValue named, int typeArguments) {
        return named;
    }

    /** The definitions that a use of these symbols is linked to. */
    protected Symbols targets(Symbols symbols) {
        return symbols;
    }

    /** What the link of a call to this definition says. */
    protected Relation relationOfCall(Scope target) {
        return Relation.CALLS;
    }

    public final void linkUses() {
        Uses uses = project.uses(file);
        for (Use use : uses.all()) {
            Term term = use.term();
            StaticValue meaning = switch (use.relation()) {
                case CALLS -> callee(term);
                case EXTENDS -> meaning(term, NameContext.TYPE);
                default -> meaning(term, term.op() == Op.TYPE_NAME ? NameContext.TYPE : NameContext.VALUE);
            };
            if (meaning instanceof Symbols symbols) {
                Relation relation = use.relation() == Relation.CALLS ? relationOfCall(symbols.first()) : use.relation();
                link(new Site(relation, use.scope(), use.line()), term.lastName(), targets(symbols));
            }
            if (use.relation() == Relation.CALLS && impliedCallee(term, meaning) instanceof Symbols implied) {
                link(Site.of(use), "", targets(implied));
            }
        }
        for (Scope scope : uses.scopes()) {
            if (scope.isDefinition()) {
                linkDefinition(scope);
            }
        }
    }

    protected final void link(Relation relation, Scope definition, StaticValue target) {
        if (target instanceof Symbols symbols) {
            link(Site.of(relation, definition), "", symbols);
        }
    }

    private void link(Site site, String name, Symbols to) {
        List<Scope> targets = to.definitions().stream()
                .filter(each -> !each.is(SymbolKind.MODULE))
                .toList();
        links.add(site, name, targets, to.confidence());
    }

    /** What the term names, or else its value. */
    public final StaticValue meaning(Term term, NameContext want) {
        return switch (term.op()) {
            case UNKNOWN -> Unknown.VALUE;
            case BUILTIN -> StaticType.foreign(term.name(), List.of());
            default -> meanings.get(new Meaning(term, want), () -> evaluate(term, want));
        };
    }

    public final StaticValue value(Term term) {
        return valueOf(meaning(term, NameContext.VALUE));
    }

    public final StaticValue type(Term term) {
        StaticValue meaning = meaning(term, NameContext.TYPE);
        return meaning instanceof External name ? library.type(name) : valueOf(meaning);
    }

    private StaticValue evaluate(Term term, NameContext want) {
        return switch (term.op()) {
            case NAME, TYPE_NAME, MEMBER -> ofArity(named(term, want), 0);
            case CALL, NEW -> call(term);
            case INSTANCE -> type(term.operand(0));
            case GENERIC -> generic(ofArity(named(term.operand(0), want), term.size() - 1), term.operands(1));
            case ARRAY -> StaticType.foreign(BuiltinTypes.ARRAY, List.of(type(term.operand(0))));
            case ELEMENT ->
                value(term.operand(0)) instanceof StaticType type
                        ? element(type).atMost(type.confidence())
                        : Unknown.VALUE;
            case ANONYMOUS -> StaticType.of(term.scope());
            case EITHER -> firstKnown(term.operands(0));
            default -> term.isSpecial(GIVEN_BY) ? givenBy(term.operand(0)) : special(term, want);
        };
    }

    private StaticValue givenBy(Term callee) {
        boolean library = meaning(callee, NameContext.CALLABLE) instanceof External function
                && function.receiver() == null
                && function.typeArguments().isEmpty();
        return library ? StaticType.FOREIGN : Unknown.VALUE;
    }

    private StaticValue named(Term term, NameContext want) {
        return switch (term.op()) {
            case NAME -> lookUp(term.scope(), term.name(), want);
            case TYPE_NAME -> lookUp(term.scope(), term.name(), NameContext.TYPE);
            case MEMBER -> member(qualifier(term.operand(0)), term, want);
            default -> meaning(term, want);
        };
    }

    private StaticValue qualifier(Term term) {
        StaticValue owner = meaning(term, NameContext.QUALIFIER);
        return owner instanceof External name
                        && name.receiver() == null
                        && name.typeArguments().isEmpty()
                ? owner
                : valueOf(owner);
    }

    private StaticValue firstKnown(List<Term> choices) {
        StaticValue known = Unknown.VALUE;
        for (Term choice : choices) {
            known = known.or(() -> value(choice));
        }
        return known;
    }

    private StaticValue generic(StaticValue base, List<Term> written) {
        List<StaticValue> arguments =
                written.stream().limit(MAX_TYPE_ARGUMENTS).map(this::type).toList();
        if (base instanceof Symbols symbols) {
            return new Symbols(symbols.definitions(), symbols.receiver(), arguments, symbols.confidence());
        }
        if (base instanceof External name) {
            return new External(name.path(), name.receiver(), arguments);
        }
        return base instanceof StaticType type ? type.withArguments(arguments) : base;
    }

    /** The member that a term of that form names, given the value of its operand. */
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        String name = term.name();
        if (owner instanceof External qualifier) {
            return External.named(qualifier.path() + "." + name);
        }
        if (owner instanceof StaticType type && type.isForeign()) {
            return type.name().equals(BuiltinTypes.TUPLE) && name.length() == 1 && Character.isDigit(name.charAt(0))
                    ? type.argument(Integer.parseInt(name)).atMost(type.confidence())
                    : new External(name, type, List.of());
        }
        if (owner instanceof StaticType type && !type.declarations().isEmpty()) {
            return inherited(type, name, want).or(() -> ofForeignAncestor(type, name));
        }
        return want == NameContext.CALLABLE ? guesses.guess(name, file) : Unknown.VALUE;
    }

    protected StaticValue ofForeignAncestor(StaticType type, String name) {
        return ancestry(type).stream()
                .filter(StaticType::isForeign)
                .findFirst()
                .<StaticValue>map(ancestor -> new External(name, ancestor, List.of()))
                .orElse(Unknown.VALUE);
    }

    /** The member of the type or of its nearest ancestor that has one. */
    public StaticValue inherited(StaticType type, String name, NameContext want) {
        for (StaticType ancestor : ancestry(type)) {
            List<Scope> members = ancestor.declarations().isEmpty() ? List.of() : declared(ancestor, name, want);
            if (!members.isEmpty()) {
                return hasOverloads()
                        ? Symbols.of(members, ancestor, ancestor.confidence())
                        : Symbols.oneOf(members, ancestor).atMost(ancestor.confidence());
            }
        }
        return Unknown.VALUE;
    }

    /** The type and then its supertypes, nearest first. */
    public final List<StaticType> ancestry(StaticType type) {
        List<StaticType> all = new ArrayList<>(List.of(type));
        for (int i = 0; i < all.size(); i++) {
            StaticType subtype = all.get(i);
            for (Term term : supertypes(subtype)) {
                if (all.size() < MAX_ANCESTORS
                        && within(subtype, type(term)) instanceof StaticType supertype
                        && all.stream().noneMatch(supertype::sharesDeclaration)) {
                    all.add(supertype);
                }
            }
        }
        return all;
    }

    protected List<Term> supertypes(StaticType type) {
        List<Term> terms = new ArrayList<>();
        type.declarations().forEach(declaration -> terms.addAll(declaration.terms(EntryKind.SUPERTYPE)));
        return terms;
    }

    /** A value that is written inside a type's declaration, as seen from a use of that type. */
    public final StaticValue within(StaticType type, StaticValue value) {
        return new Substitution(type.arguments(), List.of()).apply(value).atMost(type.confidence());
    }

    private StaticValue callee(Term call) {
        NameContext want = call.op() == Op.NEW ? NameContext.TYPE : NameContext.CALLABLE;
        return callees.get(call, () -> callee(call, meaning(call.operand(0), want)));
    }

    private StaticValue call(Term call) {
        StaticValue callee = callee(call);
        if (call.op() == Op.NEW) {
            return type(call.operand(0));
        }
        if (callee instanceof External name) {
            return external(name, () -> call.size() > 1 ? value(call.operand(1)) : Unknown.VALUE);
        }
        if (callee instanceof Symbols symbols) {
            Scope first = symbols.first();
            if (first.has(Flags.CONSTRUCTOR) || NameContext.TYPE.prefers(first)) {
                return valueOf(meaning(call.operand(0), NameContext.CALLABLE));
            }
            if (first.kind() == ScopeKind.FUNCTION) {
                return resultOf(symbols);
            }
        }
        StaticValue function = valueOf(callee);
        return function instanceof StaticType type ? resultOfCalling(type) : Unknown.VALUE;
    }

    /** What calling a value of this type gives. */
    protected StaticValue resultOfCalling(StaticType type) {
        return type.name().equals(BuiltinTypes.FUNCTION) ? type.argument(0).atMost(type.confidence()) : Unknown.VALUE;
    }

    /** Goes from a name to its value: from a variable to its type, and from an alias to what it stands for. */
    public StaticValue valueOf(StaticValue value) {
        if (value instanceof External name) {
            return external(name, () -> Unknown.VALUE);
        }
        if (!(value instanceof Symbols symbols)) {
            return value;
        }
        Scope first = symbols.first();
        if (first.kind() == ScopeKind.TYPE || first.has(SystemsFlags.NOMINAL)) {
            return new StaticType(
                    symbols.definitions(), first.name(), symbols.typeArguments(), null, symbols.confidence());
        }
        return switch (first.kind()) {
            case VALUE -> resultOf(symbols);
            case FUNCTION -> StaticType.foreign(BuiltinTypes.FUNCTION, List.of(resultOf(symbols)));
            default -> new Module(first, symbols.confidence());
        };
    }

    /** What the first of the definitions returns, holds or stands for. */
    public final StaticValue resultOf(Symbols symbols) {
        Scope first = symbols.first();
        StaticType receiver = symbols.receiver();
        return new Substitution(receiver == null ? List.of() : receiver.arguments(), symbols.typeArguments())
                .apply(declaredResult(first))
                .atMost(symbols.confidence());
    }

    public final StaticValue declaredResult(Scope definition) {
        return results.get(definition, () -> firstKnown(definition.terms(EntryKind.RESULT)));
    }

    /** What the scope's own type parameters, variables and aliases say of a name. */
    public final StaticValue bound(Scope scope, String name, NameContext want) {
        for (Entry entry : scope.entries(name)) {
            if (entry.kind() == EntryKind.TYPE_PARAMETER) {
                return typeParameter(scope, entry);
            }
            if (entry.kind() == EntryKind.VARIABLE) {
                return meaning(entry.term(), want);
            }
        }
        return Unknown.VALUE;
    }

    /** A parameter may be bound several times, once for each of its bounds. */
    private StaticType typeParameter(Scope scope, Entry parameter) {
        List<String> names = scope.entries().stream()
                .filter(entry -> entry.kind() == EntryKind.TYPE_PARAMETER)
                .limit(MAX_ANCESTORS)
                .map(Entry::name)
                .distinct()
                .toList();
        List<Scope> bounds = new ArrayList<>();
        List<StaticValue> arguments = List.of();
        String name = parameter.name();
        for (Entry entry : scope.entries(parameter.name())) {
            if (entry.kind() == EntryKind.TYPE_PARAMETER && type(entry.term()) instanceof StaticType bound) {
                bounds.addAll(bound.declarations());
                if (bound.name().equals(BuiltinTypes.FUNCTION)) {
                    name = bound.name();
                    arguments = bound.arguments();
                }
            }
        }
        int index = names.indexOf(parameter.name());
        boolean ofFunction =
                scope.kind() != ScopeKind.TYPE && !scope.has(SystemsFlags.NOMINAL | SystemsFlags.OF_RECEIVER);
        Slot slot = new Slot(ofFunction, index < 0 ? MAX_ANCESTORS : index);
        return new StaticType(bounds, name, arguments, slot, Confidence.EXTRACTED);
    }
}
