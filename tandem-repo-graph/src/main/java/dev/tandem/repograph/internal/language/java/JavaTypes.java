package dev.tandem.repograph.internal.language.java;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Reads Java's types, and records the classes that they mention. */
record JavaTypes(FactsBuilder facts, SharedTerms mentions) {

    Expr type(Node node) {
        return read(node, true);
    }

    /** A type whose class is not recorded as mentioned, because the caller records it as extended or called. */
    Expr head(Node node) {
        return read(node, false);
    }

    private Expr read(Node node, boolean mention) {
        return switch (node.type()) {
            case "type_identifier", "identifier" ->
                mention ? mentions.type(node, node.text()) : facts.typeName(node.text());
            case "scoped_type_identifier", "scoped_identifier", "field_access" -> {
                Expr member = head(node.first()).member(node.last().text());
                yield mention ? facts.refer(node.last(), member) : member;
            }
            case "generic_type" -> read(node.first(), mention).generic(all(node.child("type_arguments")));
            case "array_type" -> withDimensions(type(node.field("element")), node.field("dimensions"));
            case "annotated_type" -> read(node.last(), mention);
            case "wildcard" -> wildcard(node);
            case "integral_type", "floating_point_type", "boolean_type", "void_type" -> mentions.builtin(node.text());
            default -> Expr.UNKNOWN;
        };
    }

    private Expr wildcard(Node node) {
        if (node.has("super")) {
            return Expr.special(JvmTerms.SUPER, type(node.last()));
        }
        return Expr.special(JvmTerms.EXTENDS, node.has("extends") ? List.of(type(node.last())) : List.of());
    }

    /** The types that are the node's children. */
    List<Expr> all(Node list) {
        return list.children().stream().map(this::type).toList();
    }

    static Expr intersection(List<Expr> types) {
        return types.size() == 1 ? types.get(0) : Expr.special(JvmTerms.INTERSECTION, types);
    }

    static Expr withDimensions(Expr element, Node dimensions) {
        Expr type = element;
        for (int i = dimensions.exists() ? dimensions.children("[").size() : 0; i > 0; i--) {
            type = type.array();
        }
        return type;
    }

    /** The value of a variable of this type, whose name may be followed by further dimensions. */
    Expr declared(Node type, Node declarator) {
        return valueOf(withDimensions(type(type), declarator.field("dimensions")));
    }

    static Expr valueOf(Expr type) {
        return type.op() == Op.BUILTIN ? type : type.instance();
    }

    /** Whether a variable takes its type from its value. {@code val} is Lombok's. */
    static boolean isInferred(Node type) {
        return type.is("type_identifier")
                && type.endByte() - type.startByte() == "var".length()
                && (type.text().equals("var") || type.text().equals("val"));
    }

    void bindTypeParameters(Node declaration) {
        for (Node each = declaration.field("type_parameters").first(); each.exists(); each = each.next()) {
            Node bound = each.child("type_bound");
            facts.bind(
                    EntryKind.TYPE_PARAMETER,
                    each.child("type_identifier").text(),
                    bound.exists() ? intersection(all(bound)) : Expr.UNKNOWN);
        }
    }
}
