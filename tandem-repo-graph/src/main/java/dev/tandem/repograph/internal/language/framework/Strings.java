package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The strings that an expression may stand for, as far as one file tells. A part that the file does not know is written
 * <code>${name}</code>, or <code>${}</code> if it is no name.
 */
final class Strings {
    static final Set<String> LITERALS = NameSet.of("""
            string string_literal template_string interpreted_string_literal raw_string_literal encapsed_string
            """);
    private static final Set<String> SUMS = NameSet.of("binary_expression binary_operator additive_expression");
    private static final Set<String> LISTS = NameSet.of("""
            element_value_array_initializer array list tuple set collection_literal literal_value literal_element
            parenthesized_expression
            """);
    /** Calls that stand for their arguments: Kotlin's list, and gettext's mark on a text. */
    private static final Set<String> PASSING_ON = NameSet.of("arrayOf _");

    private static final Pattern OPENING = Pattern.compile("([A-Za-z@$]{0,2})#*(\"\"\"|'''|[\"'`])");
    private static final Pattern DOLLAR_PART = Pattern.compile("\\\\\\$|\\$\\{([^{}]*)}|\\$(\\w+)");
    private static final Pattern BRACED_PART = Pattern.compile("\\{([^{}]*)}");
    private static final int MAX_DEPTH = 5;
    private static final int MAX_PARTS = 500;
    private static final int MAX_CHARS = 500;

    private final Variables variables;
    private final List<ByteRange> secrets;
    private final boolean quotesInterpolate;

    /** @param quotesInterpolate whether a dollar sign starts an expression in an ordinary string */
    Strings(Variables variables, List<ByteRange> secrets, boolean quotesInterpolate) {
        this.variables = variables;
        this.secrets = secrets;
        this.quotesInterpolate = quotesInterpolate;
    }

    /** One for each item of a list. None if the expression is neither a string nor a name. */
    List<String> of(Node expression) {
        return of(expression, 0);
    }

    private List<String> of(Node node, int depth) {
        if (depth > MAX_DEPTH) {
            return List.of();
        }
        if (LITERALS.contains(node.type()) || isSum(node)) {
            StringBuilder text = new StringBuilder();
            for (Node part : parts(node)) {
                text.append(LITERALS.contains(part.type()) ? interpolated(part, depth) : first(of(part, depth + 1)));
                if (text.length() > MAX_CHARS) {
                    return List.of();
                }
            }
            return List.of(text.toString());
        }
        String name = Variables.dottedName(node);
        return name.isEmpty()
                ? items(node).stream()
                        .limit(MAX_PARTS)
                        .flatMap(item -> of(item, depth + 1).stream())
                        .toList()
                : named(name, node, depth);
    }

    private List<String> named(String name, Node place, int depth) {
        List<String> known = of(variables.valueOf(name, place), depth + 2);
        return known.isEmpty() ? List.of("${" + name + "}") : known;
    }

    private static String first(List<String> values) {
        return values.isEmpty() ? "${}" : values.get(0);
    }

    private static List<Node> items(Node node) {
        if (node.is("ternary_expression")) {
            return List.of(node.field("consequence"), node.field("alternative"));
        }
        if (node.is("composite_literal")) {
            return List.of(node.last());
        }
        return LISTS.contains(node.type())
                ? node.children()
                : Site.at(node)
                        .filter(call -> PASSING_ON.contains(call.name()))
                        .map(Site::values)
                        .orElse(List.of());
    }

    static boolean isSum(Node node) {
        return node.is("concatenated_string") || (SUMS.contains(node.type()) && node.has("+"));
    }

    /** The operands of a sum, or else the node alone. */
    static List<Node> parts(Node node) {
        Deque<Node> parts = new ArrayDeque<>();
        Node left = node;
        for (; isSum(left); left = left.first()) {
            List<Node> operands = left.children();
            for (int i = operands.size() - 1; i > 0; i--) {
                parts.push(operands.get(i));
            }
        }
        parts.push(left);
        return parts.stream().limit(MAX_PARTS).toList();
    }

    private String interpolated(Node literal, int depth) {
        String content = content(literal).replace("\\\\", "\\");
        String opening = literal.tree().text(literal.startByte(), literal.startByte() + 1);
        boolean dollars = quotesInterpolate || literal.is("template_string");
        if (content.length() > MAX_CHARS || !(dollars || opening.equalsIgnoreCase("f"))) {
            return content;
        }
        return (dollars ? DOLLAR_PART : BRACED_PART).matcher(content).replaceAll(part -> {
            String name = part.group(1) == null ? part.group(2) : part.group(1);
            return Matcher.quoteReplacement(name == null ? "$" : first(named(name, literal, depth)));
        });
    }

    /** What stands between the quotes, with stars in the place of each secret. */
    String content(Node literal) {
        StringBuilder text = new StringBuilder();
        int from = literal.startByte();
        for (ByteRange secret : ByteRange.overlapping(secrets, from, literal.endByte())) {
            text.append(literal.tree().text(from, Math.max(from, secret.start())))
                    .append("***");
            from = Math.min(secret.end(), literal.endByte());
        }
        Matcher opening = OPENING.matcher(text.append(literal.tree().text(from, literal.endByte())));
        if (!opening.lookingAt()) {
            return "";
        }
        return text.substring(opening.end(), Math.max(opening.end(), text.lastIndexOf(opening.group(2))));
    }
}
