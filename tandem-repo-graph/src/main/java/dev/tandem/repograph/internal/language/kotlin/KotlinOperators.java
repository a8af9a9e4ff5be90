package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Records the calls that Kotlin's operators stand for. */
record KotlinOperators(FactsBuilder facts) {
    /** The fallback is the value where the operator is one of the language's or a library's. */
    Expr binary(Node node, Expr left, Expr right, Expr fallback) {
        Node operator = token(node);
        return switch (operator.type()) {
            case "+" -> call(operator, left, "plus", List.of(right), fallback);
            case "-" -> call(operator, left, "minus", List.of(right), fallback);
            case "*" -> call(operator, left, "times", List.of(right), fallback);
            case "/" -> call(operator, left, "div", List.of(right), fallback);
            case "%" -> call(operator, left, "rem", List.of(right), fallback);
            case ".." -> call(operator, left, "rangeTo", List.of(right), fallback);
            default -> {
                forEffect(operator, left, right);
                yield fallback;
            }
        };
    }

    private void forEffect(Node operator, Expr left, Expr right) {
        switch (operator.type()) {
            case "<", ">", "<=", ">=" -> call(operator, left, "compareTo", right);
            case "in", "!in" -> call(operator, right, "contains", left);
            case "==", "!=" -> {
                if (right.op() != Op.BUILTIN && !operator.parent().has("null")) {
                    call(operator, left, "equals", right);
                }
            }
            case "+=" -> assign(operator, left, "plus", right);
            case "-=" -> assign(operator, left, "minus", right);
            case "*=" -> assign(operator, left, "times", right);
            case "/=" -> assign(operator, left, "div", right);
            case "%=" -> assign(operator, left, "rem", right);
            default -> {}
        }
    }

    /** Code that compiles has only one of the two. */
    private void assign(Node operator, Expr left, String name, Expr right) {
        call(operator, left, name + "Assign", right);
        call(operator, left, name, right);
    }

    Expr unary(Node node, Expr operand, Expr fallback) {
        Node operator = token(node);
        String name = switch (operator.type()) {
            case "-" -> "unaryMinus";
            case "+" -> "unaryPlus";
            case "!" -> "not";
            case "++" -> "inc";
            case "--" -> "dec";
            default -> "";
        };
        return name.isEmpty() ? fallback : call(operator, operand, name, List.of(), fallback);
    }

    void call(Node at, Expr receiver, String name, Expr... arguments) {
        call(at, receiver, name, List.of(arguments), Expr.UNKNOWN);
    }

    Expr call(Node at, Expr receiver, String name, List<Expr> arguments, Expr fallback) {
        boolean literals = receiver.op() == Op.BUILTIN && arguments.stream().allMatch(each -> each.op() == Op.BUILTIN);
        if (receiver.isUnknown() || literals) {
            return fallback;
        }
        Expr call =
                Expr.special(JvmTerms.SELECT, receiver, facts.freeName(name)).call(arguments);
        return facts.use(Relation.CALLS, at, Expr.special(JvmTerms.OPERATOR, call, fallback));
    }

    private static Node token(Node operation) {
        return operation.allChildren().stream()
                .filter(each -> !each.isNamed())
                .findFirst()
                .orElse(Node.NONE);
    }
}
