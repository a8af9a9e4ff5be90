package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.uses.Expr;
import java.util.List;

/** The names of the built-in types that every evaluator knows. */
public final class BuiltinTypes {
    /** Its arguments are its elements, which are members named by number. */
    public static final String TUPLE = "()";

    /** Its one argument is its result. */
    public static final String FUNCTION = "->";

    public static final String ARRAY = "[]";

    private BuiltinTypes() {}

    public static Expr tuple(List<Expr> elements) {
        return Expr.builtin(TUPLE).generic(elements);
    }

    public static Expr function(Expr result) {
        return Expr.builtin(FUNCTION).generic(List.of(result));
    }
}
