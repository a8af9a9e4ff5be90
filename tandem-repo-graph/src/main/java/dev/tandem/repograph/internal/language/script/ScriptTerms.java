package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** The expressions and flags that the script languages share, beyond those that every language has. */
public final class ScriptTerms {
    /** A method that is read like a field. */
    public static final int GETTER = Flags.FIRST_CUSTOM;

    /** A field that is declared to be called, so that a call may be guessed to mean it. */
    public static final int CALLABLE = Flags.FIRST_CUSTOM << 1;

    /** This bit and the higher ones mean what each language wants. */
    public static final int FIRST_OWN_FLAG = Flags.FIRST_CUSTOM << 2;

    public static final String LIST = "Array";
    public static final String TUPLE = "Tuple";
    public static final String MAP = "Map";

    static final String CURRENT = "current";
    static final String INHERITED = "inherited";
    static final String CLASS_OF = "class of";
    static final String NULL = "null";
    static final String ITEM = "item";
    static final String EACH = "each";
    static final String OPERATOR = "operator";
    static final String GIVEN_BY = "given by";

    private ScriptTerms() {}

    /** The definition that is open, as a value. */
    public static Expr current(FactsBuilder facts) {
        return Expr.special(CURRENT, facts.self());
    }

    /** The member that {@code super} leads to, in a method whose receiver is given. */
    public static Expr inherited(Expr receiver, String name) {
        return Expr.special(INHERITED, receiver, Expr.builtin(name));
    }

    /** Records the call that an operator makes of its operand's method, and gives its result. It is never guessed by name. */
    public static Expr operator(FactsBuilder facts, Node at, Expr operand, String method) {
        return operatorCall(facts, at, operand, operand.member(method));
    }

    /** The same, for an operator that calls {@code fallback} if the operand lacks {@code method}. */
    public static Expr operator(FactsBuilder facts, Node at, Expr operand, String method, String fallback) {
        return operatorCall(facts, at, operand, operand.member(method), Expr.builtin(fallback));
    }

    private static Expr operatorCall(FactsBuilder facts, Node at, Expr operand, Expr... methods) {
        return isInformative(operand) ? facts.call(at, Expr.special(OPERATOR, methods), List.of()) : Expr.UNKNOWN;
    }

    /** A parameter of a callback that is all that a function is given. If that is a library's, so is the parameter. */
    public static Expr givenBy(Expr callee) {
        return of(GIVEN_BY, callee);
    }

    public static Expr classOf(Expr object) {
        return of(CLASS_OF, object);
    }

    public static Expr nothing() {
        return Expr.builtin(NULL);
    }

    /** A string, number or other value that holds nothing of the repository's. */
    public static Expr plain() {
        return Expr.builtin("");
    }

    /** Whether storing the value could help to resolve anything. */
    public static boolean isInformative(Expr value) {
        return !value.isUnknown() && value.op() != Op.BUILTIN;
    }

    public static Expr listOf(Expr element) {
        return Expr.builtin(LIST).generic(List.of(element));
    }

    public static Expr mapOf(Expr key, Expr value) {
        return Expr.builtin(MAP).generic(List.of(key, value));
    }

    /** A literal list or a tuple type. A long one is taken for a list of its first items, or of others. */
    public static Expr tuple(List<Expr> items) {
        boolean informative = false;
        for (Expr item : items) {
            informative |= isInformative(item);
        }
        if (!informative) {
            return Expr.builtin(LIST);
        }
        return items.size() > ScriptValues.MAX_CHOICES
                ? listOf(either(items))
                : Expr.builtin(TUPLE).generic(items);
    }

    public static Expr either(List<Expr> choices) {
        if (choices.size() <= ScriptValues.MAX_CHOICES) {
            return choices.isEmpty() ? Expr.UNKNOWN : Expr.either(choices);
        }
        List<Expr> first = new ArrayList<>(choices.subList(0, ScriptValues.MAX_CHOICES));
        first.add(Expr.UNKNOWN);
        return Expr.either(first);
    }

    public static Expr either(Expr one, Expr other) {
        return one.isUnknown() && other.isUnknown() ? Expr.UNKNOWN : Expr.either(List.of(one, other));
    }

    /** What unpacking a sequence puts at this position. */
    public static Expr item(Expr sequence, int index) {
        return indexed(ITEM, sequence, index);
    }

    /** What a loop over the value gives. */
    public static Expr each(Expr iterable) {
        return of(EACH, iterable);
    }

    public static Expr of(String form, Expr operand) {
        return operand.isUnknown() ? Expr.UNKNOWN : Expr.special(form, operand);
    }

    public static Expr indexed(String form, Expr operand, int index) {
        return operand.isUnknown() ? Expr.UNKNOWN : Expr.special(form, operand, Expr.builtin(Integer.toString(index)));
    }

    public static int index(Term indexed) {
        return Integer.parseInt(indexed.operand(1).name());
    }
}
