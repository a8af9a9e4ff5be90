package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;

/** The methods that Python's operators call. */
final class PythonOperators {
    private PythonOperators() {}

    /** For a binary operator, or an augmented assignment without its {@code =}. Empty if it calls none. */
    private static String method(String operator) {
        return switch (operator) {
            case "+" -> "__add__";
            case "-" -> "__sub__";
            case "*" -> "__mul__";
            case "/" -> "__truediv__";
            case "//" -> "__floordiv__";
            case "%" -> "__mod__";
            case "**" -> "__pow__";
            case "@" -> "__matmul__";
            case "&" -> "__and__";
            case "|" -> "__or__";
            case "^" -> "__xor__";
            case "<<" -> "__lshift__";
            case ">>" -> "__rshift__";
            case "==", "!=" -> "__eq__";
            case "<" -> "__lt__";
            case "<=" -> "__le__";
            case ">" -> "__gt__";
            case ">=" -> "__ge__";
            case "in", "not in" -> "__contains__";
            default -> "";
        };
    }

    /** Records the call, and gives its result. */
    static Expr binary(FactsBuilder facts, Node operator, Expr left, Expr right) {
        boolean assigns = operator.parent().is("augmented_assignment");
        String method = method(assigns ? operator.type().replace("=", "") : operator.type());
        if (method.isEmpty()) {
            return Expr.UNKNOWN;
        }
        if (assigns || operator.is("!=")) {
            return ScriptTerms.operator(
                    facts, operator, left, assigns ? "__i" + method.substring(2) : "__ne__", method);
        }
        if (left.op() == Op.BUILTIN && operator.parent().is("binary_operator") && !operator.is("%")) {
            return ScriptTerms.operator(facts, operator, right, "__r" + method.substring(2));
        }
        return ScriptTerms.operator(facts, operator, operator.type().endsWith("in") ? right : left, method);
    }

    static Expr unary(FactsBuilder facts, Node node, Expr operand) {
        return ScriptTerms.operator(
                facts, node, operand, node.has("-") ? "__neg__" : node.has("~") ? "__invert__" : "__pos__");
    }

    static void subscript(FactsBuilder facts, Node node, Expr container) {
        Node statement = node.parent();
        boolean assigned = statement.is("assignment") && node.fieldName().equals("left");
        ScriptTerms.operator(
                facts,
                node,
                container,
                assigned ? "__setitem__" : statement.is("delete_statement") ? "__delitem__" : "__getitem__");
    }
}
