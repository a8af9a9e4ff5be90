package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.Targets;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** Reads Kotlin's branching expressions, and narrows a variable where a test has shown its type. */
final class BranchReader {
    private final FactsBuilder facts;
    private final TypeReader types;
    private final Targets targets;
    private final CodeReader code;

    /** A name that has a type wherever the test that said so is false. */
    private record Narrowing(Node name, Expr type) {}

    BranchReader(FactsBuilder facts, TypeReader types, Targets targets, CodeReader code) {
        this.facts = facts;
        this.types = types;
        this.targets = targets;
        this.code = code;
    }

    Expr either(List<Expr> choices) {
        return choices.isEmpty() ? Expr.UNKNOWN : targets.within(choices, Expr.either(choices));
    }

    /** Reads a test. What it shows when true holds until the block ends. */
    void test(Node condition) {
        whenFalse(condition);
    }

    private List<Narrowing> whenFalse(Node condition) {
        List<Narrowing> shown = new ArrayList<>();
        if (condition.is("disjunction_expression")) {
            for (Node side : condition.children()) {
                facts.openLocals();
                shown.forEach(this::narrow);
                shown.addAll(whenFalse(side));
                facts.close();
            }
        } else if (!condition.is("check_expression")) {
            code.read(condition);
        } else if (condition.has("is") || condition.has("!is")) {
            code.read(condition.first());
            Narrowing narrowing = new Narrowing(condition.first(), types.type(condition.last()));
            if (condition.has("is")) {
                narrow(narrowing);
            } else {
                shown.add(narrowing);
            }
        } else {
            code.children(condition);
        }
        return shown;
    }

    private void narrow(Narrowing narrowing) {
        if (narrowing.name().is("simple_identifier")) {
            String name = Identifiers.of(narrowing.name());
            facts.local(
                    name,
                    Expr.special(
                            JvmTerms.SMART_CAST,
                            List.of(facts.name(name), narrowing.type().instance())));
        }
    }

    Expr cast(Node node) {
        code.read(node.first());
        Expr type = types.type(node.last());
        if (node.has("as")) {
            narrow(new Narrowing(node.first(), type));
        }
        return type.instance();
    }

    Expr conditional(Node node) {
        Node otherwise = CodeReader.after(node, "else");
        Node then =
                node.first().next().equals(otherwise) ? Node.NONE : node.first().next();
        facts.openLocals();
        List<Narrowing> shown = whenFalse(node.first());
        Expr first = code.read(then);
        facts.close();
        boolean leaves = then.child("statements").or(then).last().is("jump_expression");
        if (leaves) {
            shown.forEach(this::narrow);
        }
        facts.openLocals();
        if (!leaves) {
            shown.forEach(this::narrow);
        }
        Expr second = code.read(otherwise);
        facts.close();
        return otherwise.exists() ? either(List.of(first, second)) : Expr.UNKNOWN;
    }

    Expr when(Node node) {
        Node subject = node.child("when_subject");
        Node variable = subject.child("variable_declaration");
        Node name = variable.child("simple_identifier").or(subject.last());
        facts.openLocals();
        code.declare(variable, code.read(subject.last()));
        List<Expr> values = new ArrayList<>();
        for (Node entry : node.children("when_entry")) {
            List<Node> conditions = entry.children("when_condition");
            facts.openLocals();
            for (Node condition : conditions) {
                Node test = condition.child("type_test");
                if (test.has("is") && conditions.size() == 1) {
                    narrow(new Narrowing(name, types.type(test.last())));
                } else {
                    code.children(condition);
                }
            }
            values.add(code.read(entry.child("control_structure_body")));
            facts.close();
        }
        facts.close();
        return either(values);
    }

    Expr attempt(Node node) {
        List<Expr> values = new ArrayList<>(List.of(code.read(node.child("statements"))));
        for (Node handler : node.children("catch_block")) {
            facts.openLocals();
            facts.local(
                    Identifiers.of(handler.child("simple_identifier")),
                    types.type(TypeReader.in(handler)).instance());
            values.add(code.read(handler.child("statements")));
            facts.close();
        }
        code.children(node.child("finally_block"));
        return either(values);
    }
}
