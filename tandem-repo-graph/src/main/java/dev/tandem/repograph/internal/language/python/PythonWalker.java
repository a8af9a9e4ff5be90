package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads Python's expressions: records their calls and references, and gives their values. */
public final class PythonWalker extends Walker {

    /** The second argument of these names an attribute of the first. The last is {@code patch.object}. */
    private static final Set<String> TAKES_ATTRIBUTE_NAME = NameSet.of("getattr hasattr setattr object");

    private final PythonAnnotations annotations;
    private final PythonStatements statements;

    public PythonWalker(FactsBuilder facts) {
        super(facts);
        annotations = new PythonAnnotations(facts);
        statements = new PythonStatements(this, annotations);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "identifier" -> facts.refer(node, facts.name(node.text()));
            case "attribute" -> facts.refer(node.field("attribute"), attribute(node));
            case "call" -> call(node);
            case "assignment" -> statements.assignment(node);
            case "named_expression" -> {
                Expr value = visit(node.field("value"));
                statements.bind(node.field("name"), value);
                yield value;
            }
            case "keyword_argument" -> visit(node.field("value"));
            case "parenthesized_expression", "await" -> visit(node.first());
            case "subscript" -> {
                Expr container = visit(node.field("value"));
                node.fields("subscript").forEach(this::visit);
                PythonOperators.subscript(facts, node, container);
                yield node.has("slice") ? container : container.element();
            }
            case "boolean_operator" -> ScriptTerms.either(visit(node.field("left")), visit(node.field("right")));
            case "conditional_expression" -> {
                List<Expr> parts = visitEach(node);
                yield parts.size() == 3 ? ScriptTerms.either(parts.get(0), parts.get(2)) : Expr.UNKNOWN;
            }
            case "list", "tuple", "set", "expression_list" -> ScriptTerms.tuple(visitEach(node));
            case "dictionary" -> visitThen(node, Expr.builtin(ScriptTerms.MAP));
            case "list_comprehension", "set_comprehension", "generator_expression" ->
                ScriptTerms.listOf(comprehension(node));
            case "dictionary_comprehension" -> {
                comprehension(node);
                yield Expr.builtin(ScriptTerms.MAP);
            }
            case "lambda" -> lambda(node, Expr.UNKNOWN);
            case "yield" -> {
                Expr value = visit(node.first());
                statements.returns(node.has("from") || statements.inFixture() ? value : ScriptTerms.listOf(value));
                yield Expr.UNKNOWN;
            }
            case "none" -> ScriptTerms.nothing();
            case "integer", "float", "true", "false" -> ScriptTerms.plain();
            case "binary_operator", "augmented_assignment" ->
                PythonOperators.binary(
                        facts, node.field("operator"), visit(node.field("left")), visit(node.field("right")));
            case "unary_operator" -> PythonOperators.unary(facts, node, visit(node.first()));
            case "comparison_operator" -> {
                List<Expr> operands = visitEach(node);
                List<Node> operators = node.fields("operators");
                for (int i = 0; i < Math.min(operators.size(), operands.size() - 1); i++) {
                    PythonOperators.binary(facts, operators.get(i), operands.get(i), operands.get(i + 1));
                }
                yield ScriptTerms.plain();
            }
            case "string", "concatenated_string", "not_operator" -> visitThen(node, ScriptTerms.plain());
            default -> {
                statements.read(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    private Expr lambda(Node node, Expr given) {
        facts.openLocals();
        parameters(node.field("parameters"));
        node.field("parameters").children("identifier").forEach(name -> facts.local(name.text(), given));
        visit(node.field("body"));
        facts.close();
        return Expr.UNKNOWN;
    }

    /** Defaults and annotations are read before any parameter can hide a name in them. */
    void parameters(Node list) {
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Node parameter : list.children()) {
            Node name = parameter.is("identifier") ? parameter : parameter.first();
            Expr declared = annotations.read(parameter.field("type"));
            visit(parameter.field("value"));
            if (name.is("identifier") && !parameter.type().endsWith("splat_pattern")) {
                values.put(name.text(), declared);
            } else if (name.exists()) {
                boolean positional = name.is("list_splat_pattern") || parameter.is("list_splat_pattern");
                values.put(
                        name.first().or(name).text(),
                        positional ? ScriptTerms.listOf(declared) : Expr.builtin(ScriptTerms.MAP));
            }
        }
        values.forEach(facts::local);
    }

    private Expr attribute(Node node) {
        Node object = node.field("object");
        String name = node.field("attribute").text();
        if (object.is("call") && isName(object.field("function"), "super")) {
            return ScriptTerms.inherited(statements.receiver(), name);
        }
        Expr receiver = visit(object);
        return name.equals("__class__") ? ScriptTerms.classOf(receiver) : receiver.member(name);
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        Node arguments = node.field("arguments");
        Expr callee = switch (function.type()) {
            case "identifier" -> facts.name(function.text());
            case "attribute" -> attribute(function);
            default -> visit(function);
        };
        Node name = function.field("attribute").or(function);
        Expr result = facts.call(name, callee, List.of());
        if (isName(name, "cast") && arguments.children().size() == 2) {
            visit(arguments.last());
            return annotations.read(arguments.first());
        }
        if (arguments.first().is("lambda") && !arguments.first().next().exists()) {
            lambda(arguments.first(), ScriptTerms.givenBy(callee));
            return result;
        }
        List<Expr> values = arguments.is("argument_list") ? visitEach(arguments) : List.of(visit(arguments));
        Node attribute = PytestFixtures.stringContent(arguments.first().next());
        if (attribute.exists() && TAKES_ATTRIBUTE_NAME.contains(name.text())) {
            facts.refer(attribute, values.get(0).member(attribute.text()));
        }
        return function.is("identifier") && !values.isEmpty() ? builtin(function.text(), values, result) : result;
    }

    /** The built-in functions that hand on what they are given. */
    private static Expr builtin(String name, List<Expr> arguments, Expr otherwise) {
        Expr first = arguments.get(0);
        return switch (name) {
            case "list", "tuple", "set", "frozenset", "sorted", "reversed", "iter" ->
                ScriptTerms.listOf(ScriptTerms.each(first));
            case "next" -> ScriptTerms.each(first);
            case "enumerate" ->
                ScriptTerms.listOf(ScriptTerms.tuple(List.of(ScriptTerms.plain(), ScriptTerms.each(first))));
            case "zip" ->
                ScriptTerms.listOf(ScriptTerms.tuple(
                        arguments.stream().map(ScriptTerms::each).toList()));
            case "type" -> ScriptTerms.classOf(first);
            case "getattr", "min", "max" -> Expr.UNKNOWN;
            default -> otherwise;
        };
    }

    private Expr comprehension(Node node) {
        facts.openLocals();
        for (Node clause = node.first().next(); clause.exists(); clause = clause.next()) {
            if (clause.is("for_in_clause")) {
                loopVariable(clause.field("left"), ScriptTerms.each(visit(clause.field("right"))));
            } else {
                visit(clause);
            }
        }
        Expr element = visit(node.first());
        facts.close();
        return element;
    }

    private void loopVariable(Node target, Expr value) {
        if (target.is("identifier")) {
            facts.local(target.text(), value);
        }
        int index = 0;
        for (Node item : target.children()) {
            loopVariable(item, ScriptTerms.item(value, index++));
        }
    }

    private static boolean isName(Node node, String name) {
        return node.is("identifier") && node.text().equals(name);
    }
}
