package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.NOTHING;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Namespace;
import dev.tandem.repograph.internal.language.script.ScriptValue.SourceModule;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.TypeVariable;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Works out what stored terms stand for, by following declarations, assignments and returns from file to file. Each
 * language supplies its rules for names, modules and members.
 */
public abstract class ScriptEvaluator {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_BINDINGS = 2 * ScriptValues.MAX_CHOICES;

    private final Memo memo = new Memo(MAX_DEPTH);
    private final Memo.Table<Object, ScriptValue> answers = memo.table(UNKNOWN);
    private final Map<NameIn, ScriptValue> members = new HashMap<>();

    @SuppressWarnings("this-escape") // The hierarchy calls back only when it is asked.
    private final Hierarchy hierarchy = new Hierarchy(this::supertypes);

    /** What a {@link Op#NAME} or {@link Op#TYPE_NAME} means. */
    protected abstract ScriptValue name(Term term);

    /** What a {@link Op#MODULE} or {@link Op#NAMESPACE} leads to. */
    protected abstract ScriptValue module(Term term);

    /** The member that the type itself declares, or unknown. */
    protected abstract ScriptValue ownMember(Scope type, String name, boolean ofType);

    /** A member of a module, a namespace or a foreign value. */
    protected abstract ScriptValue otherMember(ScriptValue receiver, String name);

    protected abstract String constructorName();

    public final ScriptValue evaluate(Term term) {
        return term.op() == Op.UNKNOWN ? UNKNOWN : once(term, () -> compute(term));
    }

    /** The term's value, with a variable replaced by what it holds. */
    public final ScriptValue valueOf(Term term) {
        return content(evaluate(term));
    }

    protected final ScriptValue once(Object question, Supplier<ScriptValue> work) {
        return answers.get(question, () -> ScriptValues.bounded(work.get()));
    }

    private ScriptValue compute(Term term) {
        return switch (term.op()) {
            case UNKNOWN -> UNKNOWN;
            case NAME, TYPE_NAME -> name(term);
            case MODULE, NAMESPACE -> module(term);
            case MEMBER -> member(valueOf(term.operand(0)), term.name());
            case CALL -> resultOfCall(term);
            case NEW -> mapObject(valueOf(term.operand(0)), type -> construct(type, term));
            case INSTANCE -> ScriptValues.map(evaluate(term.operand(0)), this::instance);
            case GENERIC -> generic(evaluate(term.operand(0)), ScriptValues.each(term.operands(1), this::valueOf));
            case ARRAY -> Foreign.of(ScriptTerms.LIST, valueOf(term.operand(0)));
            case ELEMENT -> mapObject(valueOf(term.operand(0)), this::element);
            case BUILTIN -> term.name().equals(ScriptTerms.NULL) ? NOTHING : Foreign.of(term.name());
            case ANONYMOUS ->
                term.scope().kind() == ScopeKind.TYPE ? new Instance(term.scope()) : new Symbol(term.scope());
            case EITHER -> ScriptValues.union(ScriptValues.each(term.operands(0), this::evaluate));
            case SELF, SUPER -> self(term);
            case SPECIAL -> special(term);
        };
    }

    private static ScriptValue self(Term term) {
        Scope type = term.scope().enclosing(ScopeKind.TYPE);
        return type == null ? UNKNOWN : new Instance(type);
    }

    /** A language that has forms of its own hands the others on to this. */
    protected ScriptValue special(Term term) {
        return switch (term.name()) {
            case ScriptTerms.CURRENT -> new Symbol(term.operand(0).scope());
            case ScriptTerms.OPERATOR ->
                mapObject(valueOf(term.operand(0).operand(0)), object -> operatorOrFallback(object, term));
            case ScriptTerms.GIVEN_BY -> namesLibrary(term.operand(0)) ? OUTSIDE : UNKNOWN;
            case ScriptTerms.INHERITED ->
                inherited(valueOf(term.operand(0)), term.operand(1).name());
            case ScriptTerms.CLASS_OF ->
                mapObject(
                        valueOf(term.operand(0)),
                        object -> object instanceof Instance instance ? new Symbol(instance.type()) : UNKNOWN);
            case ScriptTerms.EACH -> mapObject(valueOf(term.operand(0)), this::each);
            case ScriptTerms.ITEM ->
                mapObject(
                        valueOf(term.operand(0)),
                        sequence -> sequence instanceof Foreign tuple
                                        && tuple.name().equals(ScriptTerms.TUPLE)
                                ? tuple.argument(ScriptTerms.index(term))
                                : each(sequence));
            default -> UNKNOWN;
        };
    }

    private ScriptValue operatorOrFallback(ScriptValue operand, Term term) {
        ScriptValue method = operator(operand, term.operand(0).name());
        boolean isMissing = method == UNKNOWN || method instanceof Foreign;
        return isMissing && term.size() > 1 ? operator(operand, term.operand(1).name()) : method;
    }

    /** Whether a dotted name leads out of the repository from its first part on. */
    private boolean namesLibrary(Term name) {
        if (name.op() == Op.MEMBER && name.operand(0).op() != Op.NAMESPACE) {
            return namesLibrary(name.operand(0));
        }
        boolean plain = name.op() == Op.NAME || name.op() == Op.TYPE_NAME || name.op() == Op.MEMBER;
        return plain && (evaluate(name) instanceof Namespace || evaluate(name).equals(OUTSIDE));
    }

    /** As {@link ScriptValues#map}, with each type variable replaced by its bound. */
    protected final ScriptValue mapObject(ScriptValue value, UnaryOperator<ScriptValue> step) {
        return ScriptValues.map(
                value,
                plain -> plain instanceof TypeVariable variable
                        ? ScriptValues.map(bound(variable), step)
                        : step.apply(plain));
    }

    private ScriptValue bound(TypeVariable variable) {
        return once(
                variable,
                () -> mapObject(
                        valuesOf(terms(variable.owner(), variable.name(), EntryKind.TYPE_PARAMETER)), plain -> plain));
    }

    /** What a variable, field or getter holds; any other value is itself. */
    public final ScriptValue content(ScriptValue value) {
        return ScriptValues.map(
                value,
                plain -> plain instanceof Symbol symbol && holdsValue(symbol.scope())
                        ? Generics.substitute(result(symbol.scope()), symbol.bindings())
                        : plain);
    }

    private static boolean holdsValue(Scope scope) {
        return scope.kind() == ScopeKind.VALUE || scope.has(ScriptTerms.GETTER);
    }

    /** What a function returns or a variable holds. */
    protected final ScriptValue result(Scope scope) {
        return once(scope, () -> adjustResult(scope, valuesOf(scope.terms(EntryKind.RESULT))));
    }

    protected ScriptValue adjustResult(Scope scope, ScriptValue written) {
        return written;
    }

    protected final ScriptValue valuesOf(List<Term> terms) {
        return terms.isEmpty() ? UNKNOWN : ScriptValues.union(ScriptValues.each(terms, this::valueOf));
    }

    /** The terms that a scope gives to a name in one role; only the first few, if there are many. */
    protected static List<Term> terms(Scope scope, String name, EntryKind role) {
        List<Entry> entries = scope.entries(name);
        if (entries.isEmpty()) {
            return List.of();
        }
        List<Term> terms = new ArrayList<>(1);
        for (Entry entry : entries.subList(0, Math.min(entries.size(), MAX_BINDINGS))) {
            if (entry.kind() == role) {
                terms.add(entry.term());
            }
        }
        return terms;
    }

    /** The definitions of a name in a scope; only the last few, if there are many. */
    protected static List<Scope> definitions(Scope scope, String name) {
        List<Scope> all = scope.definitions(name);
        return all.size() <= MAX_BINDINGS ? all : all.subList(all.size() - MAX_BINDINGS, all.size());
    }

    protected final ScriptValue anyOf(List<Term> terms) {
        return terms.isEmpty() ? UNKNOWN : ScriptValues.union(ScriptValues.each(terms, this::evaluate));
    }

    public final ScriptValue member(ScriptValue receiver, String name) {
        NameIn question = new NameIn(receiver, name);
        ScriptValue answer = members.get(question);
        if (answer == null) {
            answer = findMember(receiver, name);
            // A nested answer is not cached: it may have used the fallback of a lookup that is still running.
            if (memo.depth() <= 1) {
                members.put(question, answer);
            }
        }
        return answer;
    }

    private ScriptValue findMember(ScriptValue receiver, String name) {
        return mapObject(
                receiver,
                plain -> plain instanceof Instance || plain instanceof Symbol
                        ? search(plain, name, 0)
                        : otherMember(plain, name));
    }

    /** The member that the receiver's type would have if it did not declare one itself. */
    public final ScriptValue inherited(ScriptValue receiver, String name) {
        return mapObject(receiver, plain -> search(plain, name, 1));
    }

    private ScriptValue search(ScriptValue receiver, String name, int skipped) {
        boolean ofType = receiver instanceof Symbol;
        ScriptValue object = receiver instanceof Symbol type ? new Instance(type.scope(), type.bindings()) : receiver;
        if (!(object instanceof Instance instance)) {
            return UNKNOWN;
        }
        // Most members are a type's own, and then its supertypes' files need not be read.
        ScriptValue own = skipped == 0 ? ownMember(instance.type(), name, ofType) : UNKNOWN;
        if (own != UNKNOWN) {
            return Generics.substitute(own, instance.bindings());
        }
        ScriptValue outside = UNKNOWN;
        for (Hierarchy.Ancestor ancestor : hierarchy.above(instance.type())) {
            if (ancestor.value() instanceof Instance type) {
                ScriptValue found = Generics.substitute(ownMember(type.type(), name, ofType), type.bindings());
                if (found != UNKNOWN) {
                    return ScriptValues.atMost(ancestor.confidence(), Generics.substitute(found, instance.bindings()));
                }
            } else if (outside == UNKNOWN) {
                outside = Generics.substitute(otherMember(ancestor.value(), name), instance.bindings());
            }
        }
        return missingMember(receiver, name, outside);
    }

    /** The last resort for a member that no type of the repository declares. */
    protected ScriptValue missingMember(ScriptValue receiver, String name, ScriptValue fromForeignSupertype) {
        return fromForeignSupertype;
    }

    /** Instances of the direct supertypes, in the order in which members are looked for. */
    protected List<ScriptValue> supertypes(Scope type) {
        return ScriptValues.each(
                type.terms(EntryKind.SUPERTYPE), term -> ScriptValues.map(evaluate(term), this::instance));
    }

    protected ScriptValue resultOfCall(Term call) {
        return mapObject(valueOf(call.operand(0)), callee -> call(callee, call));
    }

    /** The result of calling a plain value. */
    protected ScriptValue call(ScriptValue callee, Term call) {
        if (callee instanceof Symbol symbol) {
            return symbol.scope().kind() == ScopeKind.TYPE
                    ? construct(symbol, call)
                    : Generics.substitute(result(symbol.scope()), symbol.bindings());
        }
        return callee instanceof Instance ? UNKNOWN : OUTSIDE;
    }

    protected ScriptValue construct(ScriptValue type, Term call) {
        return instance(type);
    }

    /** A value of the type that a plain value names. */
    protected ScriptValue instance(ScriptValue type) {
        if (type instanceof Symbol symbol && holdsValue(symbol.scope())) {
            return symbol.scope().is(SymbolKind.TYPE_ALIAS)
                    ? content(symbol)
                    : ScriptValues.map(content(symbol), held -> held instanceof Symbol ? instance(held) : UNKNOWN);
        }
        if (type instanceof Symbol symbol) {
            return new Instance(symbol.scope(), symbol.bindings());
        }
        return type instanceof Namespace || type instanceof SourceModule ? OUTSIDE : type;
    }

    private ScriptValue generic(ScriptValue type, List<ScriptValue> arguments) {
        return ScriptValues.map(type, plain -> {
            if (plain instanceof Foreign foreign) {
                return foreignGeneric(new Foreign(foreign.name(), arguments));
            }
            return plain instanceof Symbol symbol ? Generics.apply(symbol, arguments) : plain;
        });
    }

    protected ScriptValue foreignGeneric(Foreign type) {
        return type;
    }

    /** What indexing a plain value gives. */
    protected ScriptValue element(ScriptValue container) {
        if (!(container instanceof Foreign foreign)) {
            return UNKNOWN;
        }
        return switch (foreign.name()) {
            case ScriptTerms.LIST -> foreign.argument(0);
            case ScriptTerms.MAP -> foreign.argument(1);
            case ScriptTerms.TUPLE -> ScriptValues.union(foreign.arguments());
            default -> UNKNOWN;
        };
    }

    /** What a loop over a plain value gives. */
    protected ScriptValue each(ScriptValue iterable) {
        return element(iterable);
    }

    /** The method of a plain value that an operator calls. */
    protected ScriptValue operator(ScriptValue operand, String method) {
        return operand instanceof Instance ? member(operand, method) : UNKNOWN;
    }

    /** The method that runs when an object is called like a function, or unknown. */
    protected ScriptValue callOperator(ScriptValue called) {
        return UNKNOWN;
    }

    /** The symbol that a call of this value is said to call. */
    protected ScriptValue callee(ScriptValue called) {
        return called;
    }

    /** The constructor that the type itself declares, or unknown. */
    public final ScriptValue ownConstructor(Scope type) {
        return ownMember(type, constructorName(), false);
    }

    protected static ScriptValue moduleAt(ImportTarget found) {
        return ScriptValues.atMost(found.confidence(), new SourceModule(found.file()));
    }
}
