package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;

/**
 * The parts of a C declarator.
 *
 * @param name what it declares, which may be qualified or missing
 * @param function the part with the parameters, if it declares a function or a pointer to one
 * @param isFunction whether it declares a function itself
 * @param indirect whether the type that it gives or returns is a pointer or an array
 * @param value what it is initialized with
 */
record Declarator(Node name, Node function, boolean isFunction, boolean indirect, Node value) {
    static Declarator of(Node declarator) {
        Node function = Node.NONE;
        boolean isFunction = false;
        boolean indirect = false;
        Node at = declarator;
        while (at.type().endsWith("_declarator") && !at.is("structured_binding_declarator")) {
            if (at.type().endsWith("function_declarator")) {
                function = at;
                isFunction = true;
            } else if (at.type().contains("pointer") || at.type().contains("array")) {
                indirect |= !function.exists();
                isFunction = false;
            }
            at = inner(at);
        }
        Node cast = at.is("qualified_identifier") ? unqualified(at) : at;
        if (cast.is("operator_cast")) {
            return new Declarator(at, of(cast.field("declarator")).function(), true, false, Node.NONE);
        }
        return new Declarator(at, function, isFunction, indirect, declarator.field("value"));
    }

    /** Whether it declares a pointer or a reference, or an array of them. */
    static boolean refers(Node declarator) {
        for (Node at = declarator; at.type().endsWith("_declarator"); at = inner(at)) {
            if (at.type().contains("pointer") || at.type().contains("reference")) {
                return true;
            }
        }
        return false;
    }

    private static Node inner(Node declarator) {
        return switch (declarator.type()) {
            case "reference_declarator", "parenthesized_declarator", "variadic_declarator" -> declarator.last();
            case "attributed_declarator" -> declarator.first();
            default -> declarator.field("declarator");
        };
    }

    /** The last part of a name, without its template arguments. */
    static Node unqualified(Node name) {
        Node last = name;
        while (last.is("qualified_identifier") || last.type().startsWith("template_") || last.is("dependent_name")) {
            last = last.is("qualified_identifier") || last.is("dependent_name") ? last.last() : last.field("name");
        }
        return last;
    }

    /** An operator's name is spelt without needless spaces, and a conversion's without its parameters. */
    static String spelling(Node name) {
        Node last = unqualified(name);
        if (last.is("operator_cast")) {
            String text = last.text();
            return text.substring(0, text.contains("(") ? text.indexOf('(') : text.length())
                    .strip()
                    .replaceAll("\\s+", " ");
        }
        return last.is("operator_name") ? last.text().replaceAll("\\s+(?![a-z])", "") : last.text();
    }

    /** The names before the last part, dotted. */
    static String qualifier(Node name) {
        String path = "";
        for (Node part = name; part.is("qualified_identifier"); part = part.last()) {
            path = DottedNames.join(path, unqualified(part.field("scope")).text());
        }
        return path;
    }
}
