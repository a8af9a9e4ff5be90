package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Kotlin's types, and records the classes that they mention. Nullability plays no part in what a name means. */
record KotlinTypes(FactsBuilder facts, SharedTerms mentions) {
    private static final Set<String> TYPES =
            Set.of("user_type", "nullable_type", "function_type", "parenthesized_type", "not_nullable_type");

    /** The first of this node and its later siblings that is a type. */
    static Node from(Node first) {
        Node node = first;
        while (node.exists() && !TYPES.contains(node.type())) {
            node = node.next();
        }
        return node;
    }

    /** The type among the node's children. */
    static Node in(Node parent) {
        return from(parent.first());
    }

    Expr type(Node node) {
        return switch (node.type()) {
            case "user_type" -> named(node, true);
            case "function_type" -> function(node);
            case "nullable_type", "parenthesized_type", "not_nullable_type" -> type(in(node));
            default -> Expr.UNKNOWN;
        };
    }

    /** A type whose class is not recorded as mentioned, because the caller records it as extended or called. */
    Expr head(Node node) {
        return node.is("user_type") ? named(node, false) : type(node);
    }

    private Expr named(Node parts, boolean mention) {
        Expr type = Expr.UNKNOWN;
        for (Node part = parts.first(); part.exists(); part = part.next()) {
            boolean last = mention && !part.next().is("type_identifier");
            if (part.is("type_arguments")) {
                type = type.generic(arguments(part));
            } else if (!part.is("type_identifier")) {
                break;
            } else if (type.isUnknown()) {
                type = last ? mentions.type(part, Identifiers.of(part)) : facts.typeName(Identifiers.of(part));
            } else {
                type = last ? facts.refer(part, type.member(Identifiers.of(part))) : type.member(Identifiers.of(part));
            }
        }
        return type;
    }

    List<Expr> arguments(Node list) {
        List<Expr> arguments = new ArrayList<>(2);
        for (Node projection : list.children("type_projection")) {
            Node type = in(projection);
            if (!type.exists()) {
                arguments.add(Expr.special(JvmTerms.EXTENDS));
            } else if (projection.child("type_projection_modifiers").text().equals("in")) {
                arguments.add(Expr.special(JvmTerms.SUPER, type(type)));
            } else {
                arguments.add(type(type));
            }
        }
        return arguments;
    }

    private Expr function(Node node) {
        Node parameters = node.child("function_type_parameters");
        boolean receiver = node.first().is("type_identifier");
        List<Expr> parts = new ArrayList<>();
        if (receiver) {
            parts.add(named(node, true));
        }
        for (Node each = parameters.first(); each.exists(); each = each.next()) {
            if (!each.is("type_modifiers")) {
                parts.add(type(each.is("parameter") ? in(each) : each));
            }
        }
        parts.add(type(from(parameters.next())));
        return Expr.special(receiver ? JvmTerms.RECEIVER_FUNCTION : JvmTerms.FUNCTION, parts);
    }

    void bindTypeParameters(Node declaration) {
        for (Node parameter : declaration.child("type_parameters").children("type_parameter")) {
            String name = Identifiers.of(parameter.child("type_identifier"));
            List<Expr> bounds = Stream.concat(
                            Stream.of(parameter), declaration.child("type_constraints").children().stream())
                    .filter(each ->
                            Identifiers.of(each.child("type_identifier")).equals(name) && in(each).exists())
                    .map(each -> type(in(each)))
                    .toList();
            Expr bound = bounds.size() > 1 ? Expr.special(JvmTerms.INTERSECTION, bounds) : Expr.UNKNOWN;
            facts.bind(EntryKind.TYPE_PARAMETER, name, bounds.size() == 1 ? bounds.get(0) : bound);
        }
    }
}
