package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Records the calls of trait methods that Rust's operators stand for. */
final class RustOperators {
    private RustOperators() {}

    /** For a binary operation or a compound assignment. Gives its result. */
    static Expr binary(FactsBuilder facts, Node node, Expr left) {
        Node operator = node.field("operator");
        boolean assigns = node.is("compound_assignment_expr");
        String method = switch (assigns ? operator.type().replace("=", "") : operator.type()) {
            case "+" -> "add";
            case "-" -> "sub";
            case "*" -> "mul";
            case "/" -> "div";
            case "%" -> "rem";
            case "&" -> "bitand";
            case "|" -> "bitor";
            case "^" -> "bitxor";
            case "<<" -> "shl";
            case ">>" -> "shr";
            case "==", "!=" -> "eq";
            case "<", "<=", ">", ">=" -> "partial_cmp";
            default -> "";
        };
        return method.isEmpty() ? Expr.UNKNOWN : call(facts, operator, left, assigns ? method + "_assign" : method);
    }

    static Expr call(FactsBuilder facts, Node at, Expr operand, String method) {
        return operand.isUnknown() || operand.op() == Op.BUILTIN
                ? Expr.UNKNOWN
                : facts.call(at, Expr.special(RustTerms.OPERATOR, operand, Expr.builtin(method)), List.of());
    }
}
