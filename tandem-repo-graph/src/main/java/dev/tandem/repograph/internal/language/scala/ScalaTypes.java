package dev.tandem.repograph.internal.language.scala;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Reads Scala's types, and records the classes that they mention. */
record ScalaTypes(FactsBuilder facts, SharedTerms mentions) {
    /** An identifier without its backticks. */
    static String name(Node identifier) {
        return identifier.text().replace("`", "");
    }

    static boolean isType(Node node) {
        return node.type().endsWith("_type") || node.type().endsWith("type_identifier");
    }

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
                mention ? mentions.type(node, name(node)) : facts.typeName(name(node));
            case "stable_type_identifier", "stable_identifier", "projected_type" -> {
                Expr member = head(node.first()).member(name(node.last()));
                yield mention ? facts.refer(node.last(), member) : member;
            }
            case "generic_type" -> read(node.first(), mention).generic(all(node.field("type_arguments")));
            case "annotated_type", "lazy_parameter_type" -> read(node.first(), mention);
            case "repeated_parameter_type" -> type(node.first()).array();
            default -> {
                all(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    /** The types that are the node's children. */
    List<Expr> all(Node list) {
        return list.children().stream().map(this::type).toList();
    }

    void bindTypeParameters(Node declaration) {
        for (Node part : declaration.field("type_parameters").children()) {
            if (part.fieldName().equals("bound")) {
                all(part);
            } else {
                Node bound = part.child("upper_bound").or(part.next().is("upper_bound") ? part.next() : Node.NONE);
                facts.bind(EntryKind.TYPE_PARAMETER, name(part.field("name").or(part)), type(bound.first()));
            }
        }
    }
}
