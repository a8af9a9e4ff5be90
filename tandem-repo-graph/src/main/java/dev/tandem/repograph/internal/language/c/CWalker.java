package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.NamespaceEvaluator;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Walks the statements and expressions of C and C++. */
public final class CWalker extends Walker {
    /** What {@code ->} or {@code *} leads to from the operand, which may be a smart pointer or an iterator. */
    static final String POINTEE = "*";

    /** Takes a function's parameters one by one. */
    interface Parameters {
        void add(EntryKind role, String name, Expr value);
    }

    private final boolean cpp;

    /** The names that were last declared as pointers, whose operators are the language's own. */
    private final Set<String> pointers = new HashSet<>();

    private final CTypes types;
    private final CDeclarations declarations;

    public CWalker(FactsBuilder facts, boolean cpp) {
        super(facts);
        this.cpp = cpp;
        types = new CTypes(facts, this);
        declarations = new CDeclarations(facts, this, types);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "identifier", "qualified_identifier", "template_function" -> facts.refer(node, types.name(node));
            case "field_expression" -> facts.refer(node.field("field"), field(node));
            case "call_expression" -> call(node);
            case "this" -> facts.self();
            case "number_literal" -> Expr.builtin(node.text().contains(".") ? "double" : "int");
            case "string_literal", "raw_string_literal", "concatenated_string" -> Expr.builtin("string");
            case "char_literal" -> Expr.builtin("char");
            case "true", "false" -> Expr.builtin("bool");
            case "null" -> Expr.builtin("null");
            case "pointer_expression", "parenthesized_expression", "conditional_expression" -> {
                Expr value = visitChildren(node);
                if (node.has("*")) {
                    operation(node, "*", List.of(value));
                }
                yield node.has("*") ? pointee(value) : value;
            }
            case "binary_expression", "unary_expression" ->
                operation(node, node.field("operator").type(), visitEach(node));
            case "assignment_expression", "update_expression" -> {
                List<Expr> operands = visitEach(node);
                Expr last = operands.isEmpty() ? Expr.UNKNOWN : operands.get(operands.size() - 1);
                if (node.is("update_expression") && node.first().startByte() == node.startByte()) {
                    // The postfix form is declared with a parameter that it does not use.
                    operands.add(Expr.builtin("int"));
                }
                operation(node, node.field("operator").type(), operands);
                yield last;
            }
            case "subscript_expression" -> {
                List<Expr> operands = new ArrayList<>(List.of(visit(node.first())));
                operands.addAll(
                        cpp
                                ? visitEach(node.last())
                                : List.of(visit(node.first().next())));
                operation(node, "[]", operands);
                yield operands.get(0).element();
            }
            case "cast_expression", "compound_literal_expression" -> {
                Expr type = types.type(node.field("type"));
                if (node.is("cast_expression")) {
                    initializer(node.field("value"), type.instance());
                } else {
                    object(node, type, node.field("value"));
                }
                yield type.instance();
            }
            case "new_expression" -> {
                visit(node.field("placement"));
                yield construct(node, types.type(node.field("type")), node.field("arguments"));
            }
            case "compound_statement", "for_statement", "if_statement", "while_statement", "switch_statement" ->
                visitBlock(node);
            case "for_range_loop" -> rangeLoop(node);
            case "lambda_expression" -> block(node.field("declarator").field("parameters"), node.field("body"));
            case "catch_clause" -> block(node.field("parameters"), node.field("body"));
            case "field_initializer" -> memberInitializer(node);
            case "struct_specifier", "class_specifier", "union_specifier", "enum_specifier" ->
                declarations.specifier(node);
            case "type_identifier", "type_descriptor", "template_type" -> types.type(node);
            case "attribute_declaration", "attribute_specifier" -> Expr.UNKNOWN;
            default -> declarations.declare(node) ? Expr.UNKNOWN : visitThen(node, Expr.UNKNOWN);
        };
    }

    private Expr operation(Node node, String operator, List<Expr> operands) {
        boolean builtin = !cpp
                || isPointer(node.first())
                || (isPointer(node.last()) && !operator.equals("<<") && !operator.equals("="));
        return builtin
                ? Expr.UNKNOWN
                : NamespaceEvaluator.operation(facts, node.field("operator").or(node), "operator" + operator, operands);
    }

    private boolean isPointer(Node operand) {
        return switch (operand.type()) {
            case "this", "null", "new_expression" -> true;
            case "pointer_expression" -> operand.has("&");
            case "identifier" -> pointers.contains(operand.text());
            case "field_expression" -> pointers.contains(operand.field("field").text());
            default -> false;
        };
    }

    /** Notes whether a variable is a pointer or an array. */
    void note(Declarator variable) {
        if (variable.indirect()) {
            pointers.add(variable.name().text());
        } else {
            pointers.remove(variable.name().text());
        }
    }

    /** Visits what an object starts with, which may be nothing, records the constructor that this runs, and gives its value. */
    Expr object(Node at, Expr type, Node value) {
        boolean braces = value.is("initializer_list") && !value.has("initializer_pair");
        if (!cpp
                || type.isUnknown()
                || type.op() == Op.BUILTIN
                || (value.exists() && !braces && !value.is("argument_list"))) {
            return initializer(value, type.instance());
        }
        List<Expr> arguments = value.children().stream()
                .map(each -> initializer(each, Expr.UNKNOWN))
                .toList();
        facts.call(at, Expr.special(CEvaluator.CONSTRUCTED, type), arguments);
        return type.instance();
    }

    private Expr pointee(Expr pointer) {
        return !cpp || pointer.op() == Op.SELF ? pointer : Expr.special(POINTEE, pointer);
    }

    private Expr field(Node node) {
        Expr owner = visit(node.field("argument"));
        return types.member(node.has("->") ? pointee(owner) : owner, node.field("field"));
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        Expr callee = switch (function.type()) {
            case "identifier", "qualified_identifier", "template_function" -> types.name(function);
            case "field_expression" -> field(function);
            default -> visit(function);
        };
        List<Expr> arguments = visitEach(node.field("arguments"));
        return facts.call(function.field("field").or(function), callee, cpp ? arguments : List.of());
    }

    private Expr construct(Node at, Expr type, Node arguments) {
        List<Expr> values = visitEach(arguments);
        return type.op() == Op.BUILTIN || type.isUnknown() ? type : facts.construct(at, type, values);
    }

    /** Visits a value that a variable of the given type starts with, and links its designated fields. */
    Expr initializer(Node value, Expr target) {
        if (!value.is("initializer_list")) {
            return visit(value);
        }
        for (Node item = value.first(); item.exists(); item = item.next()) {
            Expr part = target;
            for (Node designator : item.fields("designator")) {
                if (designator.is("field_designator")) {
                    part = facts.refer(
                            designator, part.member(designator.first().text()));
                } else {
                    visit(designator);
                }
            }
            initializer(item.is("initializer_pair") ? item.field("value") : item, part);
        }
        return target;
    }

    /** In a function, {@code Foo x(a)} is a variable, though the grammar may take it for a function. */
    void local(Declarator declarator, Expr base, Node value, boolean refers) {
        Node name = declarator.name();
        if (declarator.isFunction()) {
            if (cpp && base.op() != Op.BUILTIN && !declarator.indirect()) {
                List<Expr> arguments = declarator.function().field("parameters").children().stream()
                        .map(each -> each.field("type"))
                        .map(each ->
                                each.is("type_identifier") ? facts.refer(each, facts.name(each.text())) : visit(each))
                        .toList();
                facts.local(name.text(), facts.construct(name, base, arguments));
            }
            return;
        }
        Expr type = types.apply(base, declarator);
        note(declarator);
        Expr initial;
        if (refers) {
            initial = initializer(value, type.instance());
        } else {
            initial = value.is("argument_list") ? construct(name, type, value) : object(name, type, value);
        }
        bind(name, type.isUnknown() ? initial : type.instance());
    }

    private void bind(Node name, Expr value) {
        if (name.is("structured_binding_declarator")) {
            name.children().forEach(each -> facts.local(each.text(), Expr.UNKNOWN));
        } else {
            facts.local(name.text(), value);
        }
    }

    void parameters(Node list, Parameters parameters) {
        for (Node parameter : list.allChildren()) {
            Declarator declarator = Declarator.of(parameter.field("declarator"));
            Node type = parameter.field("type");
            if (parameter.type().startsWith("variadic_parameter") || parameter.is("...")) {
                parameters.add(EntryKind.REST_PARAMETER, declarator.name().text(), Expr.UNKNOWN);
            } else if (parameter.is("identifier")) {
                parameters.add(EntryKind.PARAMETER, parameter.text(), Expr.UNKNOWN);
            } else if (type.exists()
                    && !(type.text().equals("void")
                            && !parameter.field("declarator").exists())) {
                note(declarator);
                Node fallback = parameter.field("default_value");
                visit(fallback);
                parameters.add(
                        fallback.exists() ? EntryKind.OPTIONAL_PARAMETER : EntryKind.PARAMETER,
                        declarator.name().text(),
                        types.apply(types.type(type), declarator).instance());
            }
        }
    }

    private Expr block(Node parameters, Node body) {
        facts.openLocals();
        parameters(parameters, (role, name, value) -> facts.local(name, value));
        visit(body);
        facts.close();
        return Expr.UNKNOWN;
    }

    private Expr rangeLoop(Node node) {
        facts.openLocals();
        visit(node.field("initializer"));
        Expr element = visit(node.field("right")).element();
        Expr type = types.type(node.field("type"));
        bind(Declarator.of(node.field("declarator")).name(), type.isUnknown() ? element : type.instance());
        visit(node.field("body"));
        facts.close();
        return Expr.UNKNOWN;
    }

    /** It names a field or a base class, and never a parameter. */
    private Expr memberInitializer(Node node) {
        Node name = node.first();
        Expr target = name.is("field_identifier") ? facts.freeName(name.text()) : types.name(name);
        facts.call(name, Expr.special(CEvaluator.INITIALIZED, target), visitEach(node.last()));
        return Expr.UNKNOWN;
    }
}
