package dev.tandem.repograph.internal.language.uses;

import java.util.ArrayList;
import java.util.List;

/**
 * An expression while its file is being read. It is stored only if a use or an entry comes to need it, and is read back
 * as a {@link Term}. Names need a scope, so they come from the builder of the file's facts.
 */
public final class Expr {
    public static final Expr UNKNOWN = new Expr(Op.UNKNOWN, "", 0, List.of(), false);

    /** Longer chains are not followed, so that storing one cannot overflow the stack. */
    private static final int MAX_DEPTH = 500;

    final Op op;
    final String name;
    final int scope;
    final List<Expr> operands;
    /** A local variable, whose one operand is stored in its place. */
    final boolean local;

    private final int depth;
    /** Where it has been stored; 0 until then, which is also the place of {@link #UNKNOWN}. */
    int offset;

    private Expr(Op op, String name, int scope, List<Expr> operands, boolean local) {
        this.op = op;
        this.name = name;
        this.scope = scope;
        this.operands = operands;
        this.local = local;
        int deepest = 0;
        for (int i = 0; i < operands.size(); i++) {
            Expr operand = operands.get(i);
            deepest = Math.max(deepest, operand.offset > 0 ? 0 : operand.depth);
        }
        this.depth = deepest + 1;
    }

    static Expr scoped(Op op, String name, int scope) {
        return new Expr(op, name, scope, List.of(), false);
    }

    static Expr local(Expr value) {
        return value.local ? value : new Expr(Op.UNKNOWN, "", 0, List.of(value), true);
    }

    private static Expr of(Op op, String name, List<Expr> operands) {
        Expr expr = new Expr(op, name, 0, operands, false);
        return expr.depth > MAX_DEPTH ? UNKNOWN : expr;
    }

    /** The module that the language's resolver finds for this text of an import. */
    public static Expr module(String target) {
        return of(Op.MODULE, target, List.of());
    }

    /** A namespace by its full name, with dots between the parts. */
    public static Expr namespace(String dottedName) {
        return of(Op.NAMESPACE, dottedName, List.of());
    }

    /** A value that surely is not of one of the repository's types, so that no guess is made at its members. */
    public static Expr builtin(String type) {
        return of(Op.BUILTIN, type, List.of());
    }

    public static Expr either(List<Expr> choices) {
        return choices.size() == 1 ? choices.get(0) : of(Op.EITHER, "", choices);
    }

    public static Expr special(String form, List<Expr> operands) {
        return of(Op.SPECIAL, form, operands);
    }

    public static Expr special(String form, Expr... operands) {
        return special(form, List.of(operands));
    }

    public Expr member(String member) {
        return of(Op.MEMBER, member, List.of(this));
    }

    /** The result of a call. This records no use. */
    public Expr call(List<Expr> arguments) {
        return of(Op.CALL, "", followedBy(arguments));
    }

    /** A new instance of this type. This records no use. */
    public Expr construct(List<Expr> arguments) {
        return of(Op.NEW, "", followedBy(arguments));
    }

    /** A value of this type: what a declared type says of a variable. */
    public Expr instance() {
        return isUnknown() ? UNKNOWN : of(Op.INSTANCE, "", List.of(this));
    }

    public Expr generic(List<Expr> typeArguments) {
        return typeArguments.isEmpty() ? this : of(Op.GENERIC, "", followedBy(typeArguments));
    }

    public Expr array() {
        return of(Op.ARRAY, "", List.of(this));
    }

    public Expr element() {
        return isUnknown() ? UNKNOWN : of(Op.ELEMENT, "", List.of(this));
    }

    public boolean isUnknown() {
        return op == Op.UNKNOWN && !local;
    }

    /** Whether this is a local variable or a parameter. */
    public boolean isLocal() {
        return local;
    }

    public Op op() {
        return op;
    }

    public String name() {
        return name;
    }

    private List<Expr> followedBy(List<Expr> rest) {
        if (rest.isEmpty()) {
            return List.of(this);
        }
        List<Expr> all = new ArrayList<>(rest.size() + 1);
        all.add(this);
        all.addAll(rest);
        return all;
    }
}
