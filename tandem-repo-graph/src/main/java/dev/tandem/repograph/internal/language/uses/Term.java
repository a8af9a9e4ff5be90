package dev.tandem.repograph.internal.language.uses;

import static dev.tandem.repograph.internal.store.CorruptIndexException.checkIndex;

import dev.tandem.repograph.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored expression, decoded when it is looked at. Two terms are equal if they are the same place in a file. */
public final class Term {
    private static final Op[] OPS = Op.values();

    private final Uses uses;
    private final int offset;
    private final Op op;
    private final int name;
    private final int scope;
    private final int[] operands;

    Term(Uses uses, Input in) {
        this.uses = uses;
        offset = in.position();
        int head = in.varint();
        op = OPS[checkIndex(head & ((1 << UsesBuilder.OP_BITS) - 1), OPS.length)];
        name = op.hasName() ? in.varint() : 0;
        scope = op.hasScope() ? in.varint() : UsesBuilder.FILE_SCOPE;
        operands = new int[in.checkCount(head >>> UsesBuilder.OP_BITS)];
        for (int i = 0; i < operands.length; i++) {
            int distance = in.index(offset + 1);
            operands[i] = distance == 0 ? 0 : offset - distance;
        }
    }

    public Op op() {
        return op;
    }

    /** Empty for the forms that have none. */
    public String name() {
        return uses.string(name);
    }

    public boolean isSpecial(String form) {
        return op == Op.SPECIAL && name().equals(form);
    }

    /** Where a name is looked up, or what an anonymous value opens; for other forms, the file's scope. */
    public Scope scope() {
        return uses.scope(scope);
    }

    public int file() {
        return uses.file();
    }

    public int size() {
        return operands.length;
    }

    public Term operand(int index) {
        return uses.term(operands[checkIndex(index, operands.length)]);
    }

    /** The operands from this one on. */
    public List<Term> operands(int from) {
        List<Term> terms = new ArrayList<>(operands.length);
        for (int i = from; i < operands.length; i++) {
            terms.add(operand(i));
        }
        return terms;
    }

    /** The last name that it spells: {@code c} for {@code a.b.c<T>(x)}. Empty if there is none. */
    public String lastName() {
        return switch (op) {
            case CALL, NEW, GENERIC, INSTANCE, ARRAY -> operand(0).lastName();
            case NAME, TYPE_NAME, MEMBER -> name();
            default -> "";
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term && offset == term.offset && file() == term.file();
    }

    @Override
    public int hashCode() {
        return file() * 1_000_003 + offset;
    }

    @Override
    public String toString() {
        return op + (op.hasName() ? " " + name() : "") + (operands.length > 0 ? operands(0) : "");
    }
}
