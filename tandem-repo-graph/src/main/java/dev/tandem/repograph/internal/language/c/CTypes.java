package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the names and types of C and C++. */
record CTypes(FactsBuilder facts, Walker walker) {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    /** Records the names in a type, and any type that it defines. */
    Expr type(Node node) {
        return switch (node.type()) {
            case "type_identifier", "qualified_identifier", "template_type" -> facts.refer(node, name(node));
            case "primitive_type" -> Expr.builtin(node.text());
            case "sized_type_specifier" ->
                Expr.builtin(SPACES.matcher(node.text()).replaceAll(" "));
            case "type_descriptor" -> apply(type(node.field("type")), Declarator.of(node.field("declarator")));
            case "dependent_type", "trailing_return_type" -> type(node.first());
            case "placeholder_type_specifier" -> Expr.UNKNOWN;
            case "decltype" -> walker.visitChildren(node);
            default -> walker.visit(node);
        };
    }

    /** Pointers and arrays are left out, but for those of characters. */
    Expr apply(Expr base, Declarator declarator) {
        boolean text =
                declarator.indirect() && base.op() == Op.BUILTIN && base.name().equals("char");
        Expr type = text ? Expr.builtin("string") : base;
        if (!declarator.function().exists() || declarator.isFunction()) {
            return type;
        }
        declarator.function().field("parameters").children().forEach(each -> type(each.field("type")));
        return BuiltinTypes.function(type);
    }

    /** A name that may be qualified, of which only the qualifiers are recorded. */
    Expr name(Node node) {
        return switch (node.type()) {
            case "identifier", "field_identifier" -> facts.name(node.text());
            case "type_identifier", "namespace_identifier" -> facts.typeName(node.text());
            case "template_type", "template_function" ->
                name(node.field("name")).generic(arguments(node));
            case "qualified_identifier" -> member(qualifier(node), last(node));
            default -> Expr.UNKNOWN;
        };
    }

    /** All of a qualified name but its last part. */
    Expr qualifier(Node qualified) {
        Node first = qualified.field("scope");
        Expr owner = first.exists() ? facts.refer(first, name(first)) : Expr.namespace("");
        for (Node rest = qualified.last(); rest.is("qualified_identifier"); rest = rest.last()) {
            owner = facts.refer(rest, member(owner, rest.field("scope")));
        }
        return owner;
    }

    private static Node last(Node qualified) {
        Node last = qualified;
        while (last.is("qualified_identifier")) {
            last = last.last();
        }
        return last;
    }

    Expr member(Expr owner, Node name) {
        Node plain = name.is("dependent_name") ? name.first() : name;
        return owner.member(Declarator.spelling(plain)).generic(arguments(plain));
    }

    private List<Expr> arguments(Node template) {
        return template.field("arguments").children().stream().map(this::type).toList();
    }
}
