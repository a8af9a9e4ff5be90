package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads expressions: records their calls and references, and gives their values. */
record Expressions(JavaScriptWalker in) {
    /** Only the first arguments are stored, to work out type arguments from. */
    private static final int STORED_ARGUMENTS = 3;

    private static final Pattern POSITION = Pattern.compile("\\d{1,3}");

    /** The expected value is one of the type that the context asks for, which types a callback's parameters. */
    Expr read(Node node, Expr expected) {
        return switch (node.type()) {
            case "identifier", "shorthand_property_identifier" -> in.facts.refer(node, in.variables.use(node.text()));
            case "this" -> in.functions.receiver();
            case "member_expression" -> in.facts.refer(node.field("property"), member(node));
            case "subscript_expression" ->
                node.field("index").is("string")
                        ? in.facts.refer(node.field("index"), subscript(node))
                        : subscript(node);
            case "call_expression" -> call(node);
            case "new_expression" -> construct(node);
            case "arrow_function", "function_expression", "generator_function" ->
                in.functions.expression(node, expected);
            case "class" -> in.classes.declare(node.field("name"), node, node);
            case "object" -> in.objects.read(node, expected);
            case "array" -> array(node, expected);
            case "assignment_expression", "augmented_assignment_expression" -> in.assignments.read(node);
            case "parenthesized_expression" -> in.docs.cast(node, read(node.first(), expected));
            case "non_null_expression" -> read(node.first(), expected);
            case "meta_property" ->
                node.has("import") ? in.facts.typeName("ImportMeta").instance() : Expr.UNKNOWN;
            case "await_expression" -> ScriptTerms.of(JsTerms.AWAITED, read(node.first(), expected));
            case "as_expression" -> node.has("const") ? read(node.first(), expected) : cast(node.first(), node.last());
            case "type_assertion" -> cast(node.last(), node.first().first());
            case "satisfies_expression" -> read(node.first(), in.types.read(node.last()));
            case "ternary_expression" -> {
                in.visit(node.field("condition"));
                yield ScriptTerms.either(
                        read(node.field("consequence"), expected), read(node.field("alternative"), expected));
            }
            case "binary_expression" -> binary(node, expected);
            case "jsx_opening_element", "jsx_self_closing_element" -> element(node);
            case "null", "undefined" -> ScriptTerms.nothing();
            case "string", "number", "regex", "true", "false", "jsx_closing_element", "jsx_text" -> ScriptTerms.plain();
            case "template_string", "unary_expression" -> in.visitThen(node, ScriptTerms.plain());
            default -> {
                in.statements.read(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    private Expr cast(Node value, Node type) {
        Expr declared = in.types.read(type);
        read(value, declared);
        return declared;
    }

    private Expr binary(Node node, Expr expected) {
        Node left = node.field("left");
        Node right = node.field("right");
        return switch (node.field("operator").type()) {
            case "||", "??" -> ScriptTerms.either(read(left, expected), read(right, expected));
            case "&&" -> {
                in.visit(left);
                yield read(right, expected);
            }
            default -> in.visitThen(node, ScriptTerms.plain());
        };
    }

    private Expr array(Node node, Expr expected) {
        List<Expr> items = new ArrayList<>();
        boolean spreads = false;
        for (Node item = node.first(); item.exists(); item = item.next()) {
            spreads |= item.is("spread_element");
            items.add(
                    item.is("spread_element")
                            ? ScriptTerms.each(in.visit(item.first()))
                            : read(item, expected.element()));
        }
        return spreads ? ScriptTerms.listOf(ScriptTerms.either(items)) : ScriptTerms.tuple(items);
    }

    private Expr member(Node node) {
        Node object = node.field("object");
        String name = node.field("property").text();
        if (object.is("super")) {
            return ScriptTerms.inherited(in.functions.receiver(), name);
        }
        Expr receiver = in.visit(object);
        return name.equals("prototype") ? receiver.instance() : receiver.member(name);
    }

    private Expr subscript(Node node) {
        Expr container = in.visit(node.field("object"));
        Node index = node.field("index");
        in.visit(index);
        if (index.is("number") && POSITION.matcher(index.text()).matches()) {
            return ScriptTerms.item(container, Integer.parseInt(index.text()));
        }
        return index.is("string") ? container.member(JsTerms.name(index)) : container.element();
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        Node arguments = node.field("arguments");
        if (Modules.isLoad(node)) {
            return in.modules.load(node);
        }
        if (function.is("super")) {
            Expr base = in.classes.base();
            return in.facts.construct(function, base, arguments(arguments, base));
        }
        // The grammar reads "await f<T>(x)" and "!f<T>(x)" as calls of "await f" and "!f".
        boolean prefixed = function.is("await_expression") || function.is("unary_expression");
        Node named = unwrapped(prefixed ? function.last() : function);
        Expr callee = callee(named).generic(in.types.arguments(node.field("type_arguments")));
        Expr result = in.facts.call(named.field("property").or(named), callee, arguments(arguments, callee));
        return function.is("await_expression") ? ScriptTerms.of(JsTerms.AWAITED, result) : result;
    }

    private Expr construct(Node node) {
        Node named = unwrapped(node.field("constructor"));
        Expr type = callee(named).generic(in.types.arguments(node.field("type_arguments")));
        return in.facts.construct(named.field("property").or(named), type, arguments(node.field("arguments"), type));
    }

    private static Node unwrapped(Node node) {
        return node.is("non_null_expression") || node.is("parenthesized_expression") ? unwrapped(node.first()) : node;
    }

    /** Reads what is called, without recording a reference to it as well. */
    Expr callee(Node node) {
        return switch (node.type()) {
            case "identifier" -> in.variables.use(node.text());
            case "member_expression" -> member(node);
            case "subscript_expression" -> subscript(node);
            default -> in.visit(node);
        };
    }

    private List<Expr> arguments(Node list, Expr callee) {
        if (!list.is("arguments")) {
            in.visit(list);
            return List.of();
        }
        List<Expr> stored = new ArrayList<>();
        int index = 0;
        int informative = 0;
        for (Node argument = list.first(); argument.exists(); argument = argument.next()) {
            String form =
                    informative == 0 && Functions.isFunction(argument) ? JsTerms.LONE_CALLBACK : JsTerms.PARAMETER;
            Expr value = read(argument, ScriptTerms.indexed(form, callee, index));
            if (index == 0 && callee.name().equals("spyOn") && argument.next().is("string")) {
                in.facts.refer(argument.next(), value.member(JsTerms.name(argument.next())));
            }
            if (index++ < STORED_ARGUMENTS) {
                stored.add(ScriptTerms.isInformative(value) ? value : Expr.UNKNOWN);
                informative = ScriptTerms.isInformative(value) ? index : informative;
            }
        }
        return stored.subList(0, informative);
    }

    /** A component in JSX is called with its attributes; a lower-case tag is HTML. */
    private Expr element(Node node) {
        Node tag = node.field("name");
        boolean component = tag.is("member_expression")
                || (tag.is("identifier") && !Character.isLowerCase(tag.text().charAt(0)));
        Expr callee = component ? callee(tag) : Expr.UNKNOWN;
        if (component) {
            in.facts.call(tag.field("property").or(tag), callee, List.of());
        }
        for (Node attribute : node.fields("attribute")) {
            Node value = attribute.is("jsx_attribute") ? attribute.first().next() : attribute;
            Expr expected = ScriptTerms.indexed(JsTerms.PARAMETER, callee, 0);
            read(
                    value.is("jsx_expression") ? value.first() : value,
                    ObjectLiterals.part(expected, attribute.first().text()));
        }
        return ScriptTerms.plain();
    }
}
