package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks Rust's statements, expressions and patterns. */
public final class RustWalker extends Walker {
    /** The methods of options, results and iterators that pass an element to their closure. */
    private static final Set<String> ELEMENT_CALLBACKS = NameSet.of("""
            map and_then filter filter_map flat_map for_each find find_map any all position retain inspect
            is_some_and take_while skip_while sort_by_key max_by_key min_by_key map_or
            """);

    private final RustTypes types;
    private final RustItems items;
    private final MacroArguments macroArguments;

    public RustWalker(FactsBuilder facts) {
        super(facts);
        types = new RustTypes(facts, this);
        items = new RustItems(facts, this, types);
        macroArguments = new MacroArguments(facts, types);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "identifier", "self", "scoped_identifier" -> types.refer(node, types.path(node));
            case "field_expression" -> facts.refer(node.field("field"), field(node));
            case "call_expression" -> call(node);
            case "generic_function" -> facts.refer(node, callee(node));
            case "macro_invocation" -> macro(node);
            case "struct_expression" -> struct(node);
            case "string_literal", "raw_string_literal", "integer_literal", "char_literal", "boolean_literal" ->
                Expr.builtin("");
            case "reference_expression",
                    "parenthesized_expression",
                    "await_expression",
                    "unsafe_block",
                    "else_clause",
                    "expression_statement" -> visitChildren(node);
            case "binary_expression", "compound_assignment_expr" ->
                RustOperators.binary(facts, node, visitForFirst(node));
            case "unary_expression" -> {
                Expr operand = visitChildren(node);
                if (!node.has("*")) {
                    RustOperators.call(facts, node, operand, node.has("-") ? "neg" : "not");
                }
                yield operand;
            }
            case "try_expression" -> Expr.special(RustTerms.PAYLOAD, visitChildren(node));
            case "index_expression" -> index(node);
            case "tuple_expression" -> BuiltinTypes.tuple(visitEach(node));
            case "array_expression" ->
                Expr.builtin(BuiltinTypes.ARRAY)
                        .generic(visitEach(node).stream().limit(1).toList());
            case "type_cast_expression" -> {
                visit(node.field("value"));
                yield types.type(node.field("type")).instance();
            }
            case "block", "while_expression" -> visitBlock(node);
            case "if_expression" -> conditional(node);
            case "let_declaration", "let_condition" -> let(node);
            case "for_expression" ->
                branch(node.field("pattern"), visit(node.field("value")).element(), node.field("body"));
            case "match_expression" -> match(node);
            case "closure_expression" -> closure(node, Expr.UNKNOWN);
            case "label", "lifetime", "visibility_modifier" -> Expr.UNKNOWN;
            default -> items.declare(node) ? Expr.UNKNOWN : visitThen(node, Expr.UNKNOWN);
        };
    }

    private Expr field(Node node) {
        return visit(node.field("value")).member(RustTypes.name(node.field("field")));
    }

    /** Only the first argument is kept: it is what {@code Some}, {@code Box::new} and {@code map} pass on. */
    private Expr call(Node node) {
        Node function = node.field("function");
        Node named = function.is("generic_function") ? function.field("function") : function;
        boolean method = named.is("field_expression");
        Expr receiver = method ? visit(named.field("value")) : Expr.UNKNOWN;
        Expr callee = method ? receiver.member(RustTypes.name(named.field("field"))) : callee(named);
        Expr element = ELEMENT_CALLBACKS.contains(callee.name())
                ? receiver.element()
                : method || node.field("arguments").first().next().exists()
                        ? Expr.UNKNOWN
                        : Expr.special(SystemsEvaluator.GIVEN_BY, callee);
        List<Expr> kept = new ArrayList<>(1);
        for (Node argument : node.field("arguments").children()) {
            boolean closure = argument.is("closure_expression");
            Expr value = closure ? closure(argument, element) : visit(argument);
            if (kept.isEmpty() && (closure || !method)) {
                kept.add(value);
            }
        }
        return facts.call(named.field("field").or(named), callee.generic(types.arguments(function)), kept);
    }

    private Expr callee(Node node) {
        return switch (node.type()) {
            case "identifier", "scoped_identifier" -> types.path(node);
            case "generic_function" -> callee(node.field("function")).generic(types.arguments(node));
            case "parenthesized_expression" -> Expr.either(List.of(visit(node), Expr.UNKNOWN));
            default -> visit(node);
        };
    }

    private Expr macro(Node node) {
        Node name = node.field("macro");
        Expr path = name.is("identifier") ? facts.freeName(name.text()) : types.path(name);
        facts.call(name, Expr.special(RustTerms.MACRO, path), List.of());
        macroArguments.read(node.child("token_tree"));
        return path.name().equals("format") ? Expr.builtin("") : Expr.UNKNOWN;
    }

    private Expr struct(Node node) {
        Expr path = pathOfValue(node.field("name"));
        for (Node initializer : node.field("body").children()) {
            Node name = initializer.is("shorthand_field_initializer") ? initializer.last() : initializer.field("field");
            if (name.exists()) {
                facts.refer(name, RustTerms.field(path, RustTypes.name(name), Expr.UNKNOWN));
            }
            visit(initializer.last());
        }
        return path;
    }

    /** The name in a struct literal or pattern, which may be that of a variant. */
    private Expr pathOfValue(Node name) {
        return types.refer(name, name.is("type_identifier") ? facts.freeName(name.text()) : types.path(name));
    }

    private Expr index(Node node) {
        Expr indexed = visit(node.first());
        RustOperators.call(
                facts,
                node,
                indexed,
                node.fieldName().equals("left") && !node.parent().is("binary_expression") ? "index_mut" : "index");
        visit(node.first().next());
        return node.has("range_expression") ? indexed : Expr.special(RustTerms.INDEX, indexed);
    }

    private Expr conditional(Node node) {
        facts.openLocals();
        visit(node.field("condition"));
        Expr value = visit(node.field("consequence"));
        facts.close();
        Expr otherwise = visit(node.field("alternative"));
        return value.isUnknown() ? otherwise : value;
    }

    private Expr let(Node node) {
        Expr value = visit(node.field("value"));
        visit(node.field("alternative"));
        Node type = node.field("type");
        bind(node.field("pattern"), type.exists() ? types.type(type).instance() : value);
        return Expr.UNKNOWN;
    }

    private Expr match(Node node) {
        Expr subject = visit(node.field("value"));
        Expr value = Expr.UNKNOWN;
        for (Node arm : node.field("body").children()) {
            Expr result = arm.is("match_arm") ? branch(arm.field("pattern"), subject, arm.field("value")) : visit(arm);
            value = value.isUnknown() ? result : value;
        }
        return value;
    }

    private Expr branch(Node pattern, Expr subject, Node body) {
        facts.openLocals();
        bind(pattern, subject);
        Expr value = visit(body);
        facts.close();
        return value;
    }

    private Expr closure(Node node, Expr firstParameter) {
        facts.openLocals();
        Expr implied = firstParameter;
        for (Node parameter : node.field("parameters").children()) {
            if (parameter.is("parameter")) {
                bind(
                        parameter.field("pattern"),
                        types.type(parameter.field("type")).instance());
            } else {
                bind(parameter, implied);
            }
            implied = Expr.UNKNOWN;
        }
        Expr declared = types.type(node.field("return_type")).instance();
        Expr result = visit(node.field("body"));
        facts.close();
        return BuiltinTypes.function(declared.isUnknown() ? result : declared);
    }

    /** Declares the variables of a pattern that is matched against the value. */
    void bind(Node pattern, Expr value) {
        switch (pattern.type()) {
            case "identifier" -> {
                String name = RustTypes.name(pattern);
                if (RustTypes.isCapitalized(name)) {
                    visit(pattern);
                } else {
                    facts.local(name, value);
                }
            }
            case "scoped_identifier", "macro_invocation" -> visit(pattern);
            case "tuple_pattern" -> bindByPosition(pattern, value::member);
            case "tuple_struct_pattern" -> {
                Expr path = pathOfValue(pattern.field("type"));
                bindByPosition(pattern, position -> switch (path.name()) {
                    case "Some", "Ok" -> Expr.special(RustTerms.PAYLOAD, value);
                    case "Err" -> Expr.special(RustTerms.ERROR, value);
                    default -> RustTerms.field(path, position, value);
                });
            }
            case "struct_pattern" -> bindFields(pattern, value);
            case "slice_pattern" -> pattern.children().forEach(each -> bind(each, value.element()));
            default -> {
                for (Node part : pattern.children()) {
                    if (part.fieldName().equals("condition")) {
                        visit(part);
                    } else {
                        bind(part, value);
                    }
                }
            }
        }
    }

    /** Positions after a {@code ..} count from the end, and are not followed. */
    private void bindByPosition(Node pattern, Function<String, Expr> valueAt) {
        int position = 0;
        boolean known = true;
        for (Node part : pattern.allChildren()) {
            position += part.is(",") ? 1 : 0;
            known &= !part.is("remaining_field_pattern");
            if (part.isNamed() && part.fieldName().isEmpty()) {
                bind(part, known ? valueAt.apply(String.valueOf(position)) : Expr.UNKNOWN);
            }
        }
    }

    private void bindFields(Node pattern, Expr value) {
        Expr path = pathOfValue(pattern.field("type"));
        for (Node part : pattern.children("field_pattern")) {
            String name = RustTypes.name(part.field("name"));
            Expr field = facts.refer(part, RustTerms.field(path, name, value));
            if (part.field("pattern").exists()) {
                bind(part.field("pattern"), field);
            } else {
                facts.local(name, field);
            }
        }
    }
}
