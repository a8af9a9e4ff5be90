package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.uses.Expr;

/** The names of the special terms and entries that Rust's walker records for its evaluator. */
final class RustTerms {
    /** What {@code ?}, {@code Some(..)} or {@code Ok(..)} takes out of the operand. */
    static final String PAYLOAD = "payload";

    static final String ERROR = "error";
    static final String INDEX = "index";

    /** The method that an operator calls: its first operand, then a builtin with the name. */
    static final String OPERATOR = "operator";

    /** A field of a struct or variant: its path, the field's name, and the value that is taken apart, if any. */
    static final String FIELD = "field";

    /** The macro that the operand names. */
    static final String MACRO = "macro";

    /** An entry of the file for each of its imports, in their order. */
    static final String IMPORT = "#import";

    /** An entry of a module that has a {@code #[path]}. */
    static final String PATH = "#path";

    private RustTerms() {}

    static Expr field(Expr path, String name, Expr value) {
        return Expr.special(FIELD, path, Expr.builtin(name), value);
    }
}
