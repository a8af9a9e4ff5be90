package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.script.Locals;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Reads Ruby's expressions: records their calls, references and requires, and gives their values. */
public final class RubyWalker extends Walker {

    private final RubyDefinitions definitions;
    private final Locals locals;

    public RubyWalker(FactsBuilder facts) {
        super(facts);
        definitions = new RubyDefinitions(facts, this);
        locals = new Locals(facts);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "" -> ScriptTerms.nothing();
            case "identifier" -> {
                Expr variable = facts.name(node.text());
                yield variable.isLocal() ? variable : call(node, Node.NONE, node);
            }
            case "constant", "scope_resolution" -> facts.refer(node, unrecorded(node));
            case "self" -> definitions.self();
            case "super" -> facts.call(node, definitions.overridden(), List.of());
            case "instance_variable", "class_variable" -> definitions.self().member(node.text());
            case "call" -> call(node, node.field("receiver"), node.field("method"));
            case "assignment", "operator_assignment" -> assignment(node);
            case "block", "do_block", "lambda" -> block(node, Expr.UNKNOWN);
            case "body_statement", "block_body", "begin", "parenthesized_statements", "then", "else", "argument_list" ->
                sequence(node);
            case "if", "unless", "elsif", "conditional" -> {
                visit(node.field("condition"));
                yield ScriptTerms.either(branch(node.field("consequence")), branch(node.field("alternative")));
            }
            case "if_modifier", "unless_modifier" -> {
                visit(node.field("condition"));
                yield branch(node.field("body"));
            }
            case "binary" -> {
                Expr left = visit(node.field("left"));
                Expr right = visit(node.field("right"));
                Node operator = node.field("operator");
                yield switch (operator.type()) {
                    case "||", "or" -> ScriptTerms.either(left, right);
                    case "&&", "and" -> Expr.UNKNOWN;
                    case "!=" -> ScriptTerms.operator(facts, operator, left, "!=", "==");
                    default -> ScriptTerms.operator(facts, operator, left, operator.text());
                };
            }
            case "element_reference" -> ScriptTerms.operator(facts, node, visitForFirst(node), "[]");
            case "unary" -> {
                Expr operand = visitChildren(node);
                yield node.has("-") ? ScriptTerms.operator(facts, node, operand, "-@") : Expr.UNKNOWN;
            }
            case "return" -> {
                int method = facts.enclosing(ScopeKind.FUNCTION);
                facts.bindIn(method, EntryKind.RESULT, "", visit(node.first()));
                yield ScriptTerms.nothing();
            }
            case "nil" -> ScriptTerms.nothing();
            case "string", "array", "hash", "regex", "range", "integer", "float", "simple_symbol", "true", "false" ->
                visitThen(node, ScriptTerms.plain());
            default -> {
                statement(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    private void statement(Node node) {
        switch (node.type()) {
            case "class", "module" -> definitions.type(node);
            case "singleton_class" -> definitions.singletonClass(node);
            case "method", "singleton_method" -> definitions.method(node);
            case "alias" -> definitions.alias(node.field("name"), node.field("alias"), node);
            case "exception_variable" -> bind(node.first(), Expr.UNKNOWN);
            case "for" -> {
                bind(node.field("pattern"), Expr.UNKNOWN);
                visit(node.field("value"));
                visit(node.field("body"));
            }
            case "when", "in_clause", "rescue", "while", "until" -> locals.branch(() -> sequence(node));
            case "undef" -> {}
            default -> sequence(node);
        }
    }

    /** Reads the children in turn, and gives the value of the last that is no handler. */
    Expr sequence(Node node) {
        Expr last = ScriptTerms.nothing();
        for (Node child = node.first(); child.exists(); child = child.next()) {
            Expr value = visit(child);
            last = child.is("rescue") || child.is("ensure") ? last : value;
        }
        return last;
    }

    /** Reads the body of a method or class, which has variables of its own. */
    Expr isolated(Node body) {
        return locals.isolated(() -> visit(body));
    }

    private Expr block(Node node, Expr given) {
        facts.openLocals();
        parameters(node.field("parameters"));
        node.field("parameters").children("identifier").forEach(name -> facts.local(name.text(), given));
        Expr value = branch(node.field("body"));
        facts.close();
        return node.is("lambda") ? ScriptTerms.plain() : value;
    }

    private Expr branch(Node node) {
        return locals.branch(() -> visit(node));
    }

    /** Reads an expression without recording a reference to the constant that it may be. */
    Expr unrecorded(Node node) {
        if (node.is("scope_resolution")) {
            Node scope = node.field("scope");
            return (scope.exists() ? unrecorded(scope) : Expr.namespace(""))
                    .member(node.field("name").text());
        }
        return node.is("constant") ? facts.typeName(node.text()) : visit(node);
    }

    void parameters(Node list) {
        for (Node parameter : list.children()) {
            visit(parameter.field("value"));
            if (parameter.is("destructured_parameter")) {
                parameters(parameter);
            } else {
                facts.local(parameter.field("name").or(parameter).text(), Expr.UNKNOWN);
            }
        }
    }

    private Expr assignment(Node node) {
        Node left = node.field("left");
        if (left.is("constant") || left.is("scope_resolution")) {
            definitions.constant(left, node);
            return Expr.UNKNOWN;
        }
        Expr value = visit(node.field("right"));
        if (node.is("assignment")) {
            bind(left, value);
        } else if (node.has("||=")) {
            bind(
                    left,
                    left.is("identifier") && facts.name(left.text()).isLocal()
                            ? ScriptTerms.either(visit(left), value)
                            : value);
        } else {
            Expr before = visit(left);
            ScriptTerms.operator(
                    facts, node, before, node.field("operator").text().replace("=", ""));
            return before;
        }
        return value;
    }

    private void bind(Node target, Expr value) {
        switch (target.type()) {
            case "identifier" -> locals.assign(target.text(), value);
            case "instance_variable", "class_variable" -> definitions.assignInstanceVariable(target.text(), value);
            case "left_assignment_list", "destructured_left_assignment", "rest_assignment" ->
                target.children().forEach(each -> bind(each, Expr.UNKNOWN));
            case "call" -> {
                Node method = target.field("method");
                facts.call(method, visit(target.field("receiver")).member(method.text() + "="), List.of());
            }
            case "element_reference" -> ScriptTerms.operator(facts, target, visitForFirst(target), "[]=");
            default -> visit(target);
        }
    }

    private Expr call(Node node, Node receiverNode, Node method) {
        String name = method.text();
        if (!receiverNode.exists()) {
            Requires.read(name, node.field("arguments"), facts);
            if (definitions.declaration(name, node)) {
                return Expr.UNKNOWN;
            }
        }
        Expr receiver = receiverNode.exists() ? visit(receiverNode) : definitions.self();
        Expr result = switch (name) {
            case "new" -> facts.construct(method, receiver, List.of());
            case "super" -> facts.call(method, definitions.overridden(), List.of());
            case "class" -> ScriptTerms.classOf(receiver);
            case "freeze", "dup", "clone", "tap" -> receiver;
            case "raise", "fail" -> ScriptTerms.nothing();
            default -> facts.call(method, receiver.member(name), List.of());
        };
        MethodSymbols.inReflection(name, node.field("arguments"), receiver, facts);
        visit(node.field("arguments"));
        if (node.field("block").exists()) {
            block(
                    node.field("block"),
                    node.field("arguments").first().exists() ? Expr.UNKNOWN : ScriptTerms.givenBy(receiver));
        }
        return result;
    }
}
