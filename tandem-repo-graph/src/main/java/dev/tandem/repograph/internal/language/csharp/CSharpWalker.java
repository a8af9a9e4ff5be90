package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.NamespaceEvaluator;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Walks C#'s statements, expressions and patterns. */
public final class CSharpWalker extends Walker {
    /** The class that the operand names as an attribute, with or without the usual end of its name. */
    static final String ATTRIBUTE = "attribute";

    static final String INDEX = "index";

    /** The methods of LINQ and of lists that pass an element to their lambda. */
    private static final Set<String> ELEMENT_CALLBACKS = NameSet.of("""
            Where Select SelectMany Any All Count Sum Min Max First FirstOrDefault Last LastOrDefault Single
            SingleOrDefault OrderBy OrderByDescending ThenBy GroupBy ToDictionary ForEach Find FindAll Exists
            RemoveAll
            """);

    private final CSharpTypes types;
    private final CSharpDeclarations declarations;

    /** The type that a {@code return new()} makes. */
    private Expr returned = Expr.UNKNOWN;

    public CSharpWalker(FactsBuilder facts) {
        super(facts);
        types = new CSharpTypes(facts);
        declarations = new CSharpDeclarations(facts, this, types);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "identifier", "generic_name", "member_access_expression", "conditional_access_expression" ->
                facts.refer(node.field("name").or(node), name(node));
            case "invocation_expression" -> call(node);
            case "argument" -> visit(lastToken(node));
            case "this" -> facts.self();
            case "base" -> facts.superOfSelf();
            case "string_literal", "verbatim_string_literal", "raw_string_literal" -> Expr.builtin("string");
            case "interpolated_string_expression" -> visitThen(node, Expr.builtin("string"));
            case "integer_literal" -> Expr.builtin(integerType(node.text()));
            case "real_literal" -> Expr.builtin(realType(node.text()));
            case "character_literal" -> Expr.builtin("char");
            case "boolean_literal" -> Expr.builtin("bool");
            case "null_literal" -> Expr.builtin("null");
            case "typeof_expression" -> {
                types.type(node.field("type"));
                yield Expr.builtin("Type");
            }
            case "object_creation_expression" -> creation(node, types.type(node.field("type")));
            case "array_creation_expression", "default_expression", "cast_expression" ->
                typed(node, node.field("type"));
            case "as_expression" -> typed(node, node.field("right"));
            case "element_access_expression" -> {
                List<Expr> operands = visitEach(node.field("subscript"));
                operands.add(0, visit(node.field("expression")));
                NamespaceEvaluator.operation(facts, node, "this", operands);
                yield Expr.special(INDEX, operands.get(0));
            }
            case "parenthesized_expression", "await_expression", "conditional_expression" -> visitChildren(node);
            case "prefix_unary_expression", "postfix_unary_expression" -> unary(node);
            case "assignment_expression" -> assignment(node);
            case "binary_expression" -> binary(node);
            case "variable_declaration" -> locals(node);
            case "declaration_expression",
                    "declaration_pattern",
                    "recursive_pattern",
                    "var_pattern",
                    "catch_declaration" -> designation(node);
            case "foreach_statement" -> loop(node);
            case "from_clause" -> {
                facts.local(node.field("name").text(), visit(node.last()).element());
                yield Expr.UNKNOWN;
            }
            case "lambda_expression", "anonymous_method_expression" -> lambda(node, Expr.UNKNOWN);
            case "return_statement" -> visitAs(node.first(), returned);
            case "constructor_initializer" ->
                facts.construct(node, node.has("base") ? facts.superOfSelf() : facts.self(), visitEach(node.last()));
            case "attribute" -> attribute(node);
            case "block",
                    "for_statement",
                    "using_statement",
                    "catch_clause",
                    "query_expression",
                    "switch_expression_arm" -> visitBlock(node);
            case "qualified_name", "alias_qualified_name", "predefined_type", "nullable_type", "array_type" ->
                types.type(node);
            case "subpattern" -> visit(node.last());
            case "anonymous_object_creation_expression" -> anonymousObject(node);
            default -> declarations.declare(node) ? Expr.UNKNOWN : visitThen(node, Expr.UNKNOWN);
        };
    }

    /** Visits an expression of which a type is expected, which a {@code new()} needs to know. */
    Expr visitAs(Node node, Expr type) {
        return node.is("implicit_object_creation_expression") ? creation(node, type) : visit(node);
    }

    void visitReturning(Node body, Expr type) {
        Expr outer = returned;
        returned = type;
        visitAs(body.is("arrow_expression_clause") ? body.first() : body, type);
        returned = outer;
    }

    /** The last child, which unlike {@link Node#last} may be the keyword {@code this}. */
    static Node lastToken(Node node) {
        return node.child("this").or(node.last());
    }

    private static String integerType(String literal) {
        return "uUlL".indexOf(literal.charAt(literal.length() - 1)) >= 0 ? "long" : "int";
    }

    private static String realType(String literal) {
        return switch (Character.toLowerCase(literal.charAt(literal.length() - 1))) {
            case 'f' -> "float";
            case 'm' -> "decimal";
            default -> "double";
        };
    }

    /** A name or a member, of which only what comes before it is recorded. */
    private Expr name(Node node) {
        return switch (node.type()) {
            case "identifier", "generic_name" ->
                facts.name(CSharpTypes.text(node)).generic(types.arguments(node));
            case "member_access_expression" -> types.member(visit(node.field("expression")), node.field("name"));
            case "conditional_access_expression" -> {
                Expr owner = visit(node.field("condition"));
                Node binding = node.last();
                yield binding.is("member_binding_expression")
                        ? types.member(owner, binding.field("name"))
                        : visitThen(binding, Expr.special(INDEX, owner));
            }
            default -> visit(node);
        };
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        Node name = function.field("name");
        boolean method = function.is("member_access_expression");
        Expr receiver = method ? visit(function.field("expression")) : Expr.UNKNOWN;
        Expr callee = method ? types.member(receiver, name) : name(function);
        Expr element = ELEMENT_CALLBACKS.contains(callee.name())
                ? receiver.element()
                : node.field("arguments").first().next().exists()
                        ? Expr.UNKNOWN
                        : Expr.special(SystemsEvaluator.GIVEN_BY, callee);
        List<Expr> arguments = new ArrayList<>();
        for (Node argument : node.field("arguments").children()) {
            Expr value = argument.last().is("lambda_expression") ? lambda(argument.last(), element) : visit(argument);
            // A named argument may stand anywhere, so its type says nothing of the parameter at its place.
            arguments.add(argument.field("name").exists() ? Expr.UNKNOWN : value);
        }
        return facts.call(name.or(function), callee, arguments);
    }

    private Expr creation(Node node, Expr type) {
        List<Expr> arguments = visitEach(node.child("argument_list"));
        Expr value = type.isUnknown() ? type : facts.construct(node, type, arguments);
        for (Node item : node.child("initializer_expression").children()) {
            Node left = item.field("left");
            if (item.is("assignment_expression") && left.is("identifier")) {
                facts.refer(left, types.member(value, left));
                visit(item.field("right"));
            } else {
                visit(item);
            }
        }
        return value;
    }

    private Expr typed(Node node, Node type) {
        for (Node child : node.allChildren()) {
            if (!child.equals(type) && (child.isNamed() || child.is("this"))) {
                visit(child);
            }
        }
        visit(type.field("rank"));
        return types.type(type).instance();
    }

    private Expr binary(Node node) {
        Expr left = visit(node.field("left"));
        Expr right = visit(node.field("right"));
        Node operator = node.field("operator");
        Expr result = operator.is("??") || operator.is("&&") || operator.is("||")
                ? left
                : operation(operator, operator.type(), List.of(left, right));
        return switch (operator.type()) {
            case "+" -> left.name().equals("string") || right.name().equals("string") ? Expr.builtin("string") : result;
            case "==", "!=", "&&", "||", "<", ">", "<=", ">=" -> Expr.builtin("bool");
            default -> result;
        };
    }

    private Expr unary(Node node) {
        Expr operand = visitChildren(node);
        boolean prefix = node.is("prefix_unary_expression");
        Node operator = prefix
                ? node.allChildren().stream().findFirst().orElse(Node.NONE)
                : node.child("++").or(node.child("--"));
        Expr result = operator.exists() ? operation(operator, operator.type(), List.of(operand)) : operand;
        return prefix ? result : operand;
    }

    private Expr assignment(Node node) {
        List<Expr> sides = List.of(visit(node.field("left")), visit(node.field("right")));
        Node operator = node.field("operator");
        if (operator.exists() && !operator.is("=")) {
            operation(operator, operator.type().replace("=", ""), sides);
        }
        return sides.get(1);
    }

    private Expr operation(Node at, String operator, List<Expr> operands) {
        return NamespaceEvaluator.operation(facts, at, "operator " + operator, operands);
    }

    private Expr locals(Node declaration) {
        Expr type = types.type(declaration.field("type"));
        for (Node variable : declaration.children("variable_declarator")) {
            Expr value = variable.has("=") ? visitAs(lastToken(variable), type) : Expr.UNKNOWN;
            bind(variable.first(), type.isUnknown() ? value : type.instance());
        }
        return Expr.UNKNOWN;
    }

    private void bind(Node pattern, Expr value) {
        if (pattern.is("identifier")) {
            facts.local(CSharpTypes.text(pattern), value);
            return;
        }
        List<Node> parts = pattern.children();
        for (int i = 0; i < parts.size(); i++) {
            bind(parts.get(i), value.member(String.valueOf(i)));
        }
    }

    private Expr designation(Node node) {
        Expr value = types.type(node.field("type")).instance();
        visit(node.child("property_pattern_clause"));
        visit(node.child("positional_pattern_clause"));
        bind(node.field("name").or(node.child("parenthesized_variable_designation")), value);
        return value;
    }

    private Expr loop(Node node) {
        facts.openLocals();
        Expr element = visit(node.field("right")).element();
        Expr type = types.type(node.field("type"));
        bind(node.field("left"), type.isUnknown() ? element : type.instance());
        visit(node.field("body"));
        facts.close();
        return Expr.UNKNOWN;
    }

    private Expr lambda(Node node, Expr firstParameter) {
        facts.openLocals();
        Node parameters = node.field("parameters");
        Expr implied = firstParameter;
        for (Node parameter : parameters.is("implicit_parameter") ? List.of(parameters) : parameters.children()) {
            Expr type = types.type(parameter.field("type"));
            facts.local(
                    CSharpTypes.text(parameter.field("name").or(parameter)),
                    type.isUnknown() ? implied : type.instance());
            implied = Expr.UNKNOWN;
        }
        Expr outer = returned;
        returned = Expr.UNKNOWN;
        Expr result = visit(node.field("body").or(node.child("block")));
        returned = outer;
        facts.close();
        return BuiltinTypes.function(result);
    }

    private Expr attribute(Node node) {
        Node name = node.field("name");
        Node last = name.is("qualified_name") ? name.field("name") : name;
        String full = CSharpTypes.text(last) + "Attribute";
        Expr usual =
                name.is("qualified_name") ? types.name(name.field("qualifier")).member(full) : facts.typeName(full);
        facts.refer(name, Expr.special(ATTRIBUTE, usual, types.name(name)));
        for (Node argument : node.child("attribute_argument_list").children()) {
            Node value = argument.last();
            visit(value.is("assignment_expression") ? value.field("right") : value);
        }
        return Expr.UNKNOWN;
    }

    private Expr anonymousObject(Node node) {
        List<Node> parts = node.allChildren();
        for (int i = 0; i + 1 < parts.size(); i++) {
            if (parts.get(i).isNamed() && !parts.get(i + 1).is("=")) {
                visit(parts.get(i));
            }
        }
        return Expr.UNKNOWN;
    }
}
