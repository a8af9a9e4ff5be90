package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads C#'s names and types. */
record CSharpTypes(FactsBuilder facts) {
    /** The operand, or null. */
    static final String NULLABLE = "?";

    /** Without the {@code @} that lets a keyword be a name. */
    static String text(Node identifier) {
        String text = identifier.is("generic_name") ? identifier.first().text() : identifier.text();
        return text.startsWith("@") ? text.substring(1) : text;
    }

    /** Records the names in a type. It is unknown for {@code var}. */
    Expr type(Node node) {
        return switch (node.type()) {
            case "identifier", "generic_name", "qualified_name", "alias_qualified_name" ->
                facts.refer(node, name(node));
            case "predefined_type" -> Expr.builtin(node.text());
            case "nullable_type" -> Expr.special(NULLABLE, type(node.field("type")));
            case "pointer_type", "ref_type", "scoped_type", "tuple_element" -> type(node.field("type"));
            case "array_type" -> type(node.field("type")).array();
            case "tuple_type" ->
                BuiltinTypes.tuple(node.children().stream().map(this::type).toList());
            default -> Expr.UNKNOWN;
        };
    }

    /** A type's name, of which only the type arguments and qualifiers are recorded. */
    Expr name(Node node) {
        return switch (node.type()) {
            case "identifier", "generic_name" -> facts.typeName(text(node)).generic(arguments(node));
            case "qualified_name" -> member(type(node.field("qualifier")), node.field("name"));
            case "alias_qualified_name" -> member(Expr.namespace(""), node.field("name"));
            default -> type(node);
        };
    }

    Expr member(Expr owner, Node name) {
        return owner.member(text(name)).generic(arguments(name));
    }

    List<Expr> arguments(Node name) {
        Node list = name.child("type_argument_list");
        if (list.exists() && !list.first().exists()) {
            return Collections.nCopies(list.children(",").size() + 1, Expr.UNKNOWN);
        }
        return list.children().stream().map(this::type).toList();
    }

    void parameters(Node declaration) {
        Set<String> names = new HashSet<>();
        for (Node parameter : declaration.child("type_parameter_list").children()) {
            names.add(parameter.field("name").text());
            facts.bind(EntryKind.TYPE_PARAMETER, parameter.field("name").text(), Expr.UNKNOWN);
        }
        for (Node clause : declaration.children("type_parameter_constraints_clause")) {
            for (Node constraint : clause.children("type_parameter_constraint")) {
                Expr bound = type(constraint.field("type"));
                if (names.contains(clause.first().text())) {
                    facts.bind(EntryKind.TYPE_PARAMETER, clause.first().text(), bound);
                }
            }
        }
    }
}
