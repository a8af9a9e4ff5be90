package dev.tandem.repograph.internal.language.java;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.LambdaTargets;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.jvm.facts.TestFactories;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads Java's statements and expressions, records what they use, and reduces each to what decides its type. */
public final class JavaWalker extends Walker {
    private static final Set<String> STATEMENT_EXPRESSIONS =
            Set.of("method_invocation", "object_creation_expression", "assignment_expression", "update_expression");

    private final SharedTerms mentions;
    private final JavaTypes types;
    private final LambdaTargets targets;
    private final JavaDeclarations declarations;

    /** The lambda that a {@code return} leaves, or a value of the result type of the method that it leaves. */
    private Expr returnsTo = Expr.UNKNOWN;

    /** The values that the innermost switch has yielded so far. */
    private List<Expr> yielded = new ArrayList<>();

    public JavaWalker(FactsBuilder facts) {
        super(facts);
        mentions = new SharedTerms(facts);
        types = new JavaTypes(facts, mentions);
        targets = new LambdaTargets(facts);
        declarations = new JavaDeclarations(this, mentions, types);
    }

    void body(Node body, Expr result) {
        Expr outer = returnsTo;
        returnsTo = result;
        visit(body);
        returnsTo = outer;
    }

    void initializer(Node value, Expr variable) {
        if (value.is("array_initializer")) {
            Expr element = variable.element();
            for (Node each = value.first(); each.exists(); each = each.next()) {
                initializer(each, element);
            }
        } else {
            targets.assigned(visit(value), variable);
        }
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "" -> Expr.UNKNOWN;
            case "identifier" -> mentions.value(node, node.text());
            case "this" -> facts.self();
            case "super" -> facts.superOfSelf();
            case "field_access" -> fieldAccess(node);
            case "method_invocation" -> invocation(node);
            case "object_creation_expression" -> creation(node);
            case "array_creation_expression" -> arrayCreation(node);
            case "array_access" -> {
                Expr array = visit(node.field("array"));
                visit(node.field("index"));
                yield array.element();
            }
            case "parenthesized_expression", "expression_statement" -> visitChildren(node);
            case "update_expression" -> visit(node.first());
            case "assignment_expression" -> {
                Expr variable = visit(node.field("left"));
                targets.assigned(visit(node.field("right")), variable);
                yield variable;
            }
            case "cast_expression" -> {
                Expr cast = JavaTypes.valueOf(JavaTypes.intersection(
                        node.fields("type").stream().map(types::type).toList()));
                targets.assigned(visit(node.field("value")), cast);
                yield cast;
            }
            case "ternary_expression" -> {
                visit(node.field("condition"));
                yield targets.either(List.of(visit(node.field("consequence")), visit(node.field("alternative"))));
            }
            case "binary_expression" ->
                operation(node.field("operator"), List.of(visit(node.field("left")), visit(node.field("right"))));
            case "unary_expression" -> operation(node.field("operator"), List.of(visit(node.field("operand"))));
            case "instanceof_expression" -> instanceOf(node);
            case "switch_expression" -> switchOn(node);
            case "lambda_expression" -> lambda(node);
            case "method_reference" -> methodReference(node);
            case "class_literal" -> Expr.special(JvmTerms.CLASS_LITERAL, types.type(node.first()));
            case "string_literal" -> mentions.builtin(JvmTerms.STRING);
            case "character_literal" -> mentions.builtin("char");
            case "true", "false" -> mentions.builtin("boolean");
            case "null_literal" -> mentions.builtin(JvmTerms.NULL);
            case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal" ->
                mentions.builtin(hasSuffix(node, 'l') ? "long" : "int");
            case "decimal_floating_point_literal", "hex_floating_point_literal" ->
                mentions.builtin(hasSuffix(node, 'f') ? "float" : "double");
            case "type_identifier", "scoped_type_identifier", "generic_type", "array_type" -> types.type(node);
            default -> {
                statement(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    private void statement(Node node) {
        switch (node.type()) {
            case "block", "constructor_body", "for_statement", "try_with_resources_statement", "catch_clause" ->
                visitBlock(node);
            case "if_statement", "while_statement" -> {
                // What a failed test's pattern binds is in scope after the statement.
                if (negatesPattern(node.field("condition").first())) {
                    visitChildren(node);
                } else {
                    visitBlock(node);
                }
            }
            case "local_variable_declaration" -> {
                visitChildren(JavaModifiers.of(node).list());
                node.fields("declarator").forEach(declarator -> variable(node.field("type"), declarator));
            }
            case "resource" -> {
                if (node.field("name").exists()) {
                    variable(node.field("type"), node);
                } else {
                    visitChildren(node);
                }
            }
            case "catch_formal_parameter" ->
                facts.local(
                        node.field("name").text(),
                        Expr.either(types.all(node.child("catch_type")).stream()
                                .map(Expr::instance)
                                .toList()));
            case "enhanced_for_statement" -> forEach(node);
            case "return_statement" -> {
                if (node.first().exists()) {
                    returned(visit(node.first()));
                }
            }
            case "yield_statement" -> {
                Expr value = visit(node.first());
                yielded.add(value);
            }
            case "explicit_constructor_invocation" -> {
                visit(node.field("object"));
                Node constructor = node.field("constructor");
                construct(constructor, visit(constructor), node.field("arguments"));
            }
            case "annotation", "marker_annotation" -> annotation(node);
            case "labeled_statement" -> visit(node.first().next());
            case "break_statement", "continue_statement" -> {}
            default -> {
                if (!declarations.read(node)) {
                    visitChildren(node);
                }
            }
        }
    }

    private static boolean negatesPattern(Node condition) {
        Node operator = condition.field("operator");
        return operator.is("!")
                || (operator.is("||")
                        && (negatesPattern(condition.field("right")) || negatesPattern(condition.field("left"))));
    }

    private static boolean hasSuffix(Node literal, char lowerCase) {
        String text = literal.text();
        return Character.toLowerCase(text.charAt(text.length() - 1)) == lowerCase;
    }

    private void variable(Node type, Node declarator) {
        String name = declarator.field("name").text();
        if (JavaTypes.isInferred(type)) {
            facts.local(name, visit(declarator.field("value")));
        } else {
            Expr value = types.declared(type, declarator);
            facts.local(name, value);
            initializer(declarator.field("value"), value);
        }
    }

    private void forEach(Node node) {
        Expr items = visit(node.field("value"));
        Node type = node.field("type");
        facts.openLocals();
        facts.local(
                node.field("name").text(), JavaTypes.isInferred(type) ? items.element() : types.declared(type, node));
        visit(node.field("body"));
        facts.close();
    }

    private void returned(Expr value) {
        if (returnsTo.op() == Op.ANONYMOUS) {
            facts.bind(EntryKind.RESULT, value);
            targets.returned(value, returnsTo);
        } else {
            targets.assigned(value, returnsTo);
        }
    }

    private void annotation(Node node) {
        Expr type = types.type(node.field("name"));
        Node name = node.field("name");
        TestFactories.read(
                facts,
                node,
                name.field("name").or(name).text(),
                node.parent().parent().field("name").text());
        for (Node argument = node.field("arguments").first(); argument.exists(); argument = argument.next()) {
            Node key = argument.field("key");
            if (key.exists()) {
                facts.refer(key, type.instance().member(key.text()).call(List.of()));
            }
            visit(key.exists() ? argument.field("value") : argument);
        }
    }

    private Expr fieldAccess(Node node) {
        Node field = node.field("field");
        if (field.is("this")) {
            return Expr.special(JvmTerms.QUALIFIED_THIS, types.head(node.field("object")));
        }
        if (field.is("super")) {
            return Expr.special(JvmTerms.QUALIFIED_SUPER, types.head(node.field("object")));
        }
        return facts.refer(field, receiver(node).member(field.text()));
    }

    /** What stands before the last dot of {@code a.b}, {@code a.b()} or {@code A.super.b()}. */
    private Expr receiver(Node node) {
        Node object = node.field("object");
        return object.next().is("super") ? Expr.special(JvmTerms.QUALIFIED_SUPER, types.head(object)) : visit(object);
    }

    private Expr invocation(Node node) {
        Node name = node.field("name");
        Expr callee = node.field("object").exists() ? receiver(node).member(name.text()) : facts.freeName(name.text());
        Expr typed = callee.generic(types.all(node.field("type_arguments")));
        List<Expr> arguments = visitEach(node.field("arguments"));
        return targets.passed(arguments, facts.call(name, typed, arguments));
    }

    Expr construct(Node at, Expr type, Node argumentList) {
        List<Expr> arguments = visitEach(argumentList);
        return targets.passed(arguments, facts.construct(at, type, arguments));
    }

    private Expr creation(Node node) {
        Node typeNode = node.field("type");
        boolean qualified = node.first().startByte() == node.startByte();
        Expr type = qualified
                ? visit(node.first()).member(typeNode.first().or(typeNode).text())
                : types.head(typeNode);
        Expr instance = construct(typeNode, type, node.field("arguments"));
        Node body = node.child("class_body");
        return body.exists() ? declarations.anonymousClass(typeNode, type, body) : instance;
    }

    private Expr arrayCreation(Node node) {
        Expr type = types.type(node.field("type"));
        for (Node dimensions : node.fields("dimensions")) {
            type = JavaTypes.withDimensions(type, dimensions);
            visitChildren(dimensions);
        }
        Expr array = type.instance();
        initializer(node.field("value"), array);
        return array;
    }

    private Expr operation(Node operator, List<Expr> operands) {
        return switch (operator.type()) {
            case "==", "!=", "<", "<=", ">", ">=", "&&", "||", "!" -> mentions.builtin("boolean");
            case "<<", ">>", ">>>" -> Expr.special(JvmTerms.ARITHMETIC, operands.subList(0, 1));
            default -> {
                Expr text = mentions.builtin(JvmTerms.STRING);
                yield operands.contains(text) ? text : Expr.special(JvmTerms.ARITHMETIC, operands);
            }
        };
    }

    private Expr instanceOf(Node node) {
        Expr tested = visit(node.field("left"));
        Expr type = types.type(node.field("right"));
        if (node.field("name").exists()) {
            facts.local(node.field("name").text(), JavaTypes.valueOf(type));
        }
        pattern(node.field("pattern"), tested);
        return mentions.builtin("boolean");
    }

    private void pattern(Node node, Expr matched) {
        switch (node.type()) {
            case "pattern" -> pattern(node.first(), matched);
            case "type_pattern", "record_pattern_component" -> {
                Node type = node.first();
                facts.local(node.last().text(), JavaTypes.isInferred(type) ? matched : types.declared(type, node));
            }
            case "record_pattern" -> {
                Expr record = types.type(node.first()).instance();
                int position = 0;
                for (Node part = node.last().first(); part.exists(); part = part.next()) {
                    pattern(part, mentions.positional(JvmTerms.COMPONENT, record, position++));
                }
            }
            default -> {}
        }
    }

    private Expr switchOn(Node node) {
        Expr selector = visit(node.field("condition"));
        List<Expr> outer = yielded;
        List<Expr> values = new ArrayList<>();
        yielded = values;
        facts.openLocals();
        for (Node arm = node.field("body").first(); arm.exists(); arm = arm.next()) {
            for (Node part = arm.first(); part.exists(); part = part.next()) {
                if (part.is("switch_label")) {
                    label(part, selector);
                } else if (arm.is("switch_rule") && part.is("expression_statement")) {
                    values.add(visit(part));
                } else {
                    visit(part);
                }
            }
        }
        facts.close();
        yielded = outer;
        return targets.either(values);
    }

    private void label(Node label, Expr selector) {
        for (Node each = label.first(); each.exists(); each = each.next()) {
            if (each.is("identifier") && !facts.name(each.text()).isLocal()) {
                facts.refer(each, Expr.special(JvmTerms.CASE, selector, facts.freeName(each.text())));
            } else if (each.is("pattern")) {
                pattern(each, selector);
            } else {
                visit(each);
            }
        }
    }

    private Expr lambda(Node node) {
        Node body = node.field("body");
        boolean anyResult = STATEMENT_EXPRESSIONS.contains(body.type()) || (body.is("block") && mayNeverEnd(body));
        Expr lambda = facts.open(ScopeKind.FUNCTION, JvmFlags.LAMBDA | (anyResult ? JvmFlags.ANY_RESULT : 0));
        targets.follow(lambda);
        Node parameters = node.field("parameters");
        int position = 0;
        for (Node each : parameters.is("identifier") ? List.of(parameters) : parameters.children()) {
            boolean typed = each.first().exists() && !JavaTypes.isInferred(each.field("type"));
            facts.bind(
                    EntryKind.PARAMETER,
                    JavaDeclarations.parameterName(each).or(each).text(),
                    typed
                            ? declarations.parameterValue(each)
                            : mentions.positional(JvmTerms.LAMBDA_PARAMETER, lambda, position));
            position++;
        }
        Expr outer = returnsTo;
        returnsTo = lambda;
        if (body.is("block")) {
            visit(body);
        } else {
            returned(visit(body));
        }
        returnsTo = outer;
        facts.close();
        return lambda;
    }

    private static boolean mayNeverEnd(Node block) {
        Node last = block.last();
        return last.is("throw_statement")
                || (last.is("while_statement")
                        && last.field("condition").first().is("true"));
    }

    private Expr methodReference(Node node) {
        Expr receiver = visit(node.first());
        Expr reference = facts.open(ScopeKind.FUNCTION, JvmFlags.LAMBDA | JvmFlags.ANY_RESULT);
        targets.follow(reference);
        boolean constructs = node.has("new");
        facts.bind(
                EntryKind.SPECIAL,
                JvmTerms.REFERENT,
                constructs
                        ? receiver.construct(List.of())
                        : receiver.member(node.last().text()));
        facts.close();
        return facts.use(Relation.CALLS, constructs ? node.child("new") : node.last(), reference);
    }
}
