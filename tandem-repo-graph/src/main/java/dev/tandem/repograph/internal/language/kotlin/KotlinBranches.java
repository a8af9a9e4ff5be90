package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.LambdaTargets;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** Reads Kotlin's branching expressions, and narrows a variable where a test has shown its type. */
record KotlinBranches(FactsBuilder facts, KotlinTypes types, LambdaTargets targets, KotlinWalker walker) {

    /** A name that has a type wherever the test that said so is false. */
    private record Narrowing(Node name, Expr type) {}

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
            walker.visit(condition);
        } else if (condition.has("is") || condition.has("!is")) {
            walker.visit(condition.first());
            Narrowing narrowing = new Narrowing(condition.first(), types.type(condition.last()));
            if (condition.has("is")) {
                narrow(narrowing);
            } else {
                shown.add(narrowing);
            }
        } else {
            walker.binary(
                    condition,
                    walker.visit(condition.first()),
                    walker.visit(condition.first().next()));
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
                            facts.name(name),
                            narrowing.type().instance()));
        }
    }

    Expr cast(Node node) {
        walker.visit(node.first());
        Expr type = types.type(node.last());
        if (node.has("as")) {
            narrow(new Narrowing(node.first(), type));
        }
        return type.instance();
    }

    Expr conditional(Node node) {
        Node otherwise = KotlinWalker.after(node, "else");
        Node then =
                node.first().next().equals(otherwise) ? Node.NONE : node.first().next();
        facts.openLocals();
        List<Narrowing> shown = whenFalse(node.first());
        Expr first = walker.visit(then);
        facts.close();
        boolean leaves = then.child("statements").or(then).last().is("jump_expression");
        if (leaves) {
            shown.forEach(this::narrow);
        }
        facts.openLocals();
        if (!leaves) {
            shown.forEach(this::narrow);
        }
        Expr second = walker.visit(otherwise);
        facts.close();
        return otherwise.exists() ? targets.either(List.of(first, second)) : Expr.UNKNOWN;
    }

    Expr when(Node node) {
        Node subject = node.child("when_subject");
        Node variable = subject.child("variable_declaration");
        Node name = variable.child("simple_identifier").or(subject.last());
        facts.openLocals();
        walker.declare(variable, walker.visit(subject.last()));
        List<Expr> values = new ArrayList<>();
        for (Node entry : node.children("when_entry")) {
            List<Node> conditions = entry.children("when_condition");
            facts.openLocals();
            for (Node condition : conditions) {
                Node test = condition.child("type_test");
                if (test.has("is") && conditions.size() == 1) {
                    narrow(new Narrowing(name, types.type(test.last())));
                } else {
                    walker.visitChildren(condition);
                }
            }
            values.add(walker.visit(entry.child("control_structure_body")));
            facts.close();
        }
        facts.close();
        return targets.either(values);
    }

    Expr attempt(Node node) {
        List<Expr> values = new ArrayList<>(List.of(walker.visit(node.child("statements"))));
        for (Node handler : node.children("catch_block")) {
            facts.openLocals();
            facts.local(
                    Identifiers.of(handler.child("simple_identifier")),
                    types.type(KotlinTypes.in(handler)).instance());
            values.add(walker.visit(handler.child("statements")));
            facts.close();
        }
        walker.visitChildren(node.child("finally_block"));
        return targets.either(values);
    }
}
