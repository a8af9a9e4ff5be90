package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Walks Go's statements and expressions. */
public final class GoWalker extends Walker {
    static final String MAP = "map";
    static final String CHANNEL = "chan";

    /** The first variable of a loop over the operand. */
    static final String KEY = "key";

    /** The second operand's name as a key in a literal of the first: a field of a struct, or else a constant. */
    static final String LITERAL_KEY = "literal key";

    private final GoDeclarations declarations;
    private final Set<String> qualifiedNames = new HashSet<>();

    public GoWalker(FactsBuilder facts) {
        super(facts);
        declarations = new GoDeclarations(facts, this);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "identifier" -> facts.refer(node, facts.name(node.text()));
            case "selector_expression" -> facts.refer(node.field("field"), selector(node));
            case "call_expression" -> call(node);
            case "interpreted_string_literal", "raw_string_literal" -> Expr.builtin("string");
            case "int_literal", "float_literal", "rune_literal", "true", "false" -> Expr.builtin("");
            case "composite_literal" ->
                literal(node.field("body"), type(node.field("type")).instance());
            case "unary_expression" -> node.has("<-") ? visitChildren(node).element() : visitChildren(node);
            case "parenthesized_expression", "literal_element", "expression_list" -> visitChildren(node);
            case "index_expression" -> visitForFirst(node).element();
            case "slice_expression" -> visitForFirst(node);
            case "type_assertion_expression", "type_conversion_expression" -> conversion(node);
            case "func_literal" -> closure(node);
            case "short_var_declaration", "receive_statement" -> assignment(node);
            case "range_clause" -> range(node);
            case "type_switch_statement" -> typeSwitch(node);
            case "block",
                    "if_statement",
                    "for_statement",
                    "expression_switch_statement",
                    "expression_case",
                    "communication_case",
                    "default_case" -> visitBlock(node);
            case "type_identifier",
                    "qualified_type",
                    "generic_type",
                    "struct_type",
                    "interface_type",
                    "function_type" -> type(node);
            default -> declarations.declare(node) ? Expr.UNKNOWN : visitThen(node, Expr.UNKNOWN);
        };
    }

    /** Records the names in a type. */
    Expr type(Node node) {
        return switch (node.type()) {
            case "type_identifier", "qualified_type" -> facts.refer(node, typeName(node));
            case "generic_type" -> type(node.field("type")).generic(types(node.field("type_arguments")));
            case "pointer_type", "parenthesized_type" -> type(node.first());
            case "type_elem", "type_constraint" -> {
                List<Expr> union = types(node);
                yield union.size() == 1 ? union.get(0) : Expr.UNKNOWN;
            }
            case "slice_type", "array_type", "implicit_length_array_type" -> {
                visit(node.field("length"));
                yield type(node.field("element")).array();
            }
            case "map_type" -> Expr.builtin(MAP).generic(types(node));
            case "channel_type" -> Expr.builtin(CHANNEL).generic(types(node));
            case "function_type" -> {
                parameters(node.field("parameters"), (name, value) -> {});
                yield BuiltinTypes.function(result(node.field("result"), (name, value) -> {}));
            }
            case "struct_type", "interface_type" -> declarations.anonymousType(node);
            default -> visit(node);
        };
    }

    /** A plain or qualified type name, of which nothing is recorded yet. */
    Expr typeName(Node node) {
        if (node.is("qualified_type")) {
            return member(facts.typeName(node.field("package").text()), node.field("name"));
        }
        return facts.typeName(node.text());
    }

    List<Expr> types(Node list) {
        return list.children().stream().map(this::type).toList();
    }

    /** Hands on each parameter's name, which may be empty, and its value. */
    void parameters(Node list, BiConsumer<String, Expr> each) {
        List<Runnable> declare = new ArrayList<>();
        for (Node parameter : list.children()) {
            Expr type = type(parameter.field("type"));
            Expr value = (parameter.is("variadic_parameter_declaration") ? type.array() : type).instance();
            List<Node> names = parameter.fields("name");
            for (Node name : names.isEmpty() ? List.of(Node.NONE) : names) {
                declare.add(() -> each.accept(name.text(), value));
            }
        }
        declare.forEach(Runnable::run);
    }

    Expr result(Node result, BiConsumer<String, Expr> named) {
        if (!result.is("parameter_list")) {
            return type(result).instance();
        }
        List<Expr> values = new ArrayList<>();
        parameters(result, named.andThen((name, value) -> values.add(value)));
        return values.size() == 1 ? values.get(0) : BuiltinTypes.tuple(values);
    }

    /** The value of each of so many names that a list of expressions is assigned to. */
    List<Expr> spread(Node right, int count) {
        List<Expr> values = right.is("expression_list") ? visitEach(right) : new ArrayList<>(List.of(visit(right)));
        if (count > 1 && values.size() == 1 && values.get(0).op() == Op.CALL) {
            return IntStream.range(0, count)
                    .mapToObj(index -> values.get(0).member(String.valueOf(index)))
                    .toList();
        }
        while (values.size() < count) {
            values.add(Expr.UNKNOWN);
        }
        return values;
    }

    private Expr selector(Node node) {
        Node operand = node.field("operand");
        return member(visit(operand), node.field("field"));
    }

    /** A free name before a dot may be a package's. What is taken from it tells which of its files are imported. */
    private Expr member(Expr owner, Node name) {
        String member = name.text();
        if ((owner.op() == Op.NAME || owner.op() == Op.TYPE_NAME) && qualifiedNames.add(owner.name() + "." + member)) {
            facts.bindIn(FactsBuilder.FILE_SCOPE, EntryKind.SPECIAL, owner.name(), Expr.builtin(member));
        }
        return owner.member(member);
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        Expr callee = callee(function).generic(types(node.field("type_arguments")));
        Node arguments = node.field("arguments");
        if (callee.op() == Op.NAME
                && (callee.name().equals("new") || callee.name().equals("make"))) {
            List<Expr> types = types(arguments);
            return types.isEmpty() ? Expr.UNKNOWN : types.get(0).instance();
        }
        List<Expr> values = visitEach(arguments);
        if (callee.op() == Op.NAME && callee.name().equals("append") && !values.isEmpty()) {
            return values.get(0);
        }
        return facts.call(function.field("field").or(function), callee, List.of());
    }

    private Expr callee(Node node) {
        return switch (node.type()) {
            case "identifier" -> facts.name(node.text());
            case "selector_expression" -> selector(node);
            default -> visit(node);
        };
    }

    /** The grammar cannot tell {@code f[T](x)} from a conversion to a generic type. */
    private Expr conversion(Node node) {
        Expr operand = visit(node.field("operand"));
        Node type = node.field("type");
        if (!node.is("type_conversion_expression") || !type.is("generic_type")) {
            return type.exists() ? type(type).instance() : operand;
        }
        Node name = type.field("type");
        Expr callee = name.is("qualified_type")
                ? member(facts.name(name.field("package").text()), name.field("name"))
                : facts.name(name.text());
        List<Expr> arguments = types(type.field("type_arguments"));
        return facts.call(name, callee.isLocal() ? callee.element() : callee.generic(arguments), List.of());
    }

    private Expr literal(Node body, Expr value) {
        for (Node element : body.children()) {
            Node key = element.field("key").first();
            if (key.is("identifier")) {
                Expr name = facts.name(key.text());
                facts.refer(key, Expr.special(LITERAL_KEY, value.member(key.text()), name));
            } else {
                visit(key);
            }
            Node item = element.field("value").or(element);
            if (item.first().is("literal_value")) {
                literal(item.first(), value.element());
            } else {
                visit(item);
            }
        }
        return value;
    }

    private Expr closure(Node node) {
        facts.openLocals();
        Map<String, Expr> named = new LinkedHashMap<>();
        parameters(node.field("parameters"), named::put);
        Expr result = result(node.field("result"), named::put);
        named.forEach(facts::local);
        visit(node.field("body"));
        facts.close();
        return BuiltinTypes.function(result);
    }

    private Expr assignment(Node node) {
        List<Node> names = node.field("left").children();
        declare(node, names, spread(node.field("right"), names.size()));
        return Expr.UNKNOWN;
    }

    private Expr range(Node node) {
        Expr source = visit(node.field("right"));
        declare(node, node.field("left").children(), List.of(Expr.special(KEY, source), source.element()));
        return Expr.UNKNOWN;
    }

    private void declare(Node statement, List<Node> names, List<Expr> values) {
        for (int i = 0; i < Math.min(names.size(), values.size()); i++) {
            if (statement.has(":=")) {
                facts.local(names.get(i).text(), values.get(i));
            } else {
                visit(names.get(i));
            }
        }
    }

    private Expr typeSwitch(Node node) {
        facts.openLocals();
        visit(node.field("initializer"));
        Expr value = visit(node.field("value"));
        for (Node branch : node.children()) {
            if (branch.fieldName().isEmpty()) {
                List<Expr> types =
                        branch.fields("type").stream().map(this::type).toList();
                facts.openLocals();
                facts.local(
                        node.field("alias").text(),
                        types.size() == 1 ? types.get(0).instance() : value);
                visit(branch.child("statement_list"));
                facts.close();
            }
        }
        facts.close();
        return Expr.UNKNOWN;
    }
}
