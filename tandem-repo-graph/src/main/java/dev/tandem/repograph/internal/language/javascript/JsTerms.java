package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** The special expressions, entry names and flags that JavaScript's readers write and its evaluator reads. */
final class JsTerms {
    static final int ASYNC = ScriptTerms.FIRST_OWN_FLAG;

    /** The export that {@code module.exports =} and {@code export =} set. */
    static final String WHOLE_MODULE = "=";

    static final String DEFAULT = "default";
    static final String CONSTRUCTOR = "constructor";
    static final String THIS = "this";
    static final String CALL_SIGNATURE = "()";
    static final String INDEX_SIGNATURE = "[]";

    /** Marks a file that has an {@code import} or {@code export} statement. */
    static final String ES_MODULE = "es module";

    /** The entries for a file's {@code declare global} blocks. */
    static final String GLOBAL_BLOCK = "declare global";

    /** All the operands at once, strongest first. */
    static final String MERGED = "merged";

    static final String AWAITED = "awaited";

    /** What a function declares of its parameter at an index. */
    static final String PARAMETER = "parameter";

    /** The same for a callback that follows no argument of the repository's, so that a library can give it none. */
    static final String LONE_CALLBACK = "lone callback";

    /** What a function declares of {@code this}. */
    static final String RECEIVER = "receiver";

    /** The value of a variable, as opposed to the variable itself. */
    static final String TYPE_OF = "type of";

    private JsTerms() {}

    static Expr merged(List<Expr> strongestFirst) {
        List<Expr> known = new ArrayList<>(strongestFirst);
        known.removeIf(Expr::isUnknown);
        if (known.size() < 2) {
            return known.isEmpty() ? Expr.UNKNOWN : known.get(0);
        }
        return Expr.special(MERGED, known);
    }

    /** The name that an identifier or a plain string spells; empty for a computed one. */
    static String name(Node node) {
        return switch (node.type()) {
            case "string", "template_string" ->
                node.first().next().exists() || node.first().is("template_substitution")
                        ? ""
                        : node.first().text();
            case "computed_property_name" -> node.first().is("member_expression") ? node.text() : "";
            default -> node.text();
        };
    }
}
