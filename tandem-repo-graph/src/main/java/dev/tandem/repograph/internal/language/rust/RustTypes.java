package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads Rust's paths, types and generic parameters. */
record RustTypes(FactsBuilder facts, Walker walker) {
    private static final int MAX_PLACED_PARAMETERS = 8;

    /** A path, of which only the types before its last segment are recorded. */
    Expr path(Node node) {
        return switch (node.type()) {
            case "identifier", "self" -> facts.name(name(node));
            case "type_identifier" -> facts.typeName(name(node));
            case "scoped_identifier", "scoped_type_identifier" -> {
                Node qualifier = node.field("path");
                String name = name(node.field("name"));
                yield qualifier.exists() ? qualifier(qualifier).member(name) : Expr.module(name);
            }
            case "generic_type", "generic_type_with_turbofish" ->
                path(node.field("type")).generic(arguments(node));
            default -> type(node);
        };
    }

    /** Without the {@code r#} of a raw identifier. */
    static String name(Node identifier) {
        String text = identifier.text();
        return text.startsWith("r#") ? text.substring(2) : text;
    }

    private Expr qualifier(Node node) {
        return switch (node.type()) {
            case "identifier", "crate", "self", "super" -> referIfType(node, facts.typeName(name(node)));
            case "scoped_identifier" -> referIfType(node, path(node));
            default -> type(node);
        };
    }

    Expr referIfType(Node at, Expr path) {
        return isCapitalized(path.name()) ? refer(at, path) : path;
    }

    static boolean isCapitalized(String name) {
        return !name.isEmpty() && Character.isUpperCase(name.charAt(0));
    }

    Expr refer(Node at, Expr path) {
        return path.name().equals("Self") ? path : facts.refer(at, path);
    }

    /** Records the names in a type. References and pointers are left out. */
    Expr type(Node node) {
        return switch (node.type()) {
            case "type_identifier", "identifier" -> refer(node, facts.typeName(name(node)));
            case "scoped_type_identifier", "scoped_identifier" -> refer(node, path(node));
            case "generic_type", "generic_type_with_turbofish" ->
                type(node.field("type")).generic(arguments(node));
            case "primitive_type", "unit_type", "never_type" -> Expr.builtin("");
            case "reference_type", "pointer_type", "higher_ranked_trait_bound", "type_binding" ->
                type(node.field("type"));
            case "abstract_type", "dynamic_type" -> type(node.field("trait"));
            case "bracketed_type" -> type(node.first());
            case "qualified_type" -> {
                type(node.field("type"));
                yield type(node.field("alias"));
            }
            case "bounded_type" -> types(node).stream().findFirst().orElse(Expr.UNKNOWN);
            case "tuple_type" -> BuiltinTypes.tuple(types(node));
            case "array_type" -> {
                walker.visit(node.field("length"));
                yield type(node.field("element")).array();
            }
            case "function_type" -> {
                node.field("parameters")
                        .children()
                        .forEach(each -> type(each.field("type").or(each)));
                yield BuiltinTypes.function(type(node.field("return_type")));
            }
            case "macro_invocation", "block" -> walker.visit(node);
            default -> Expr.UNKNOWN;
        };
    }

    List<Expr> arguments(Node generic) {
        return types(generic.field("type_arguments"));
    }

    private List<Expr> types(Node list) {
        return list.children().stream()
                .filter(each -> !each.is("lifetime"))
                .map(this::type)
                .toList();
    }

    /** Binds an item's type parameters, with the bounds that they have there or in its {@code where} clause. */
    void parameters(Node item) {
        Set<String> names = new HashSet<>();
        List<Node> parameters = item.field("type_parameters").children("type_parameter");
        parameters.forEach(parameter -> names.add(parameter.field("name").text()));
        if (item.is("impl_item")) {
            placeAsInSelfType(item.field("type").field("type_arguments"), names);
        }
        for (Node parameter : parameters) {
            facts.bind(EntryKind.TYPE_PARAMETER, parameter.field("name").text(), Expr.UNKNOWN);
            bounds(parameter.field("name").text(), parameter, true);
        }
        for (Node predicate : item.child("where_clause").children()) {
            String name = predicate.field("left").text();
            bounds(name, predicate, names.contains(name));
        }
    }

    /** An impl's parameter is numbered by its place among the arguments of the type, which is how a use fills it. */
    private void placeAsInSelfType(Node typeArguments, Set<String> names) {
        List<Node> arguments = typeArguments.children().stream()
                .filter(each -> !each.is("lifetime"))
                .limit(MAX_PLACED_PARAMETERS)
                .toList();
        for (int place = 0; place < arguments.size(); place++) {
            String name = arguments.get(place).text();
            facts.bind(EntryKind.TYPE_PARAMETER, names.contains(name) ? name : "#" + place, Expr.UNKNOWN);
        }
    }

    private void bounds(String name, Node holder, boolean declaredHere) {
        for (Expr bound : types(holder.field("bounds"))) {
            if (declaredHere) {
                facts.bind(EntryKind.TYPE_PARAMETER, name, bound);
            }
        }
    }
}
