package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a type annotation as a value of that type, and records the names in it. */
record PythonAnnotations(FactsBuilder facts) {
    private static final Pattern DOTTED_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.]{0,200}");
    private static final Set<String> SEQUENCES = NameSet.of("""
            list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection AbstractSet
            MutableSet Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator
            """);
    private static final Set<String> MAPPINGS =
            NameSet.of("dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict");
    private static final Set<String> TRANSPARENT =
            NameSet.of("Optional Final ClassVar Annotated Required NotRequired ReadOnly Awaitable");

    Expr read(Node node) {
        return switch (node.type()) {
            case "type", "parenthesized_expression" -> read(node.first());
            case "none" -> ScriptTerms.nothing();
            case "identifier", "attribute", "member_type" -> simple(node, node.text());
            case "string" -> simple(node, node.child("string_content").text());
            case "binary_operator", "union_type" -> ScriptTerms.either(read(node.first()), read(node.last()));
            case "generic_type" ->
                generic(node.first(), node.child("type_parameter").children());
            case "subscript" -> generic(node.field("value"), node.fields("subscript"));
            case "list", "tuple" ->
                ScriptTerms.tuple(node.children().stream().map(this::read).toList());
            default -> Expr.UNKNOWN;
        };
    }

    /** The class that a dotted name spells, with any type arguments left off; unknown for other expressions. */
    Expr named(Node node) {
        Node name = node.is("subscript") ? node.field("value") : node;
        return name.is("identifier") || name.is("attribute") ? dotted(name.text()) : Expr.UNKNOWN;
    }

    Expr dotted(String text) {
        if (!DOTTED_NAME.matcher(text).matches()) {
            return Expr.UNKNOWN;
        }
        String[] names = text.split("\\.", -1);
        Expr value = facts.name(names[0]);
        for (int i = 1; i < names.length; i++) {
            value = value.member(names[i]);
        }
        return value;
    }

    private Expr simple(Node at, String text) {
        return switch (DottedNames.lastPart(text)) {
            case "Self" -> facts.self();
            case "Any", "object" -> Expr.UNKNOWN;
            default -> facts.refer(at, dotted(text)).instance();
        };
    }

    private Expr generic(Node type, List<Node> argumentNodes) {
        String name = DottedNames.lastPart(type.text());
        if (name.equals("Literal") || argumentNodes.isEmpty()) {
            return ScriptTerms.plain();
        }
        List<Expr> arguments = argumentNodes.stream().map(this::read).toList();
        Expr first = arguments.get(0);
        if (SEQUENCES.contains(name)) {
            return ScriptTerms.listOf(first);
        }
        if (MAPPINGS.contains(name)) {
            return ScriptTerms.mapOf(first, arguments.get(arguments.size() - 1));
        }
        return switch (name) {
            case "Union" -> ScriptTerms.either(arguments);
            case "type", "Type" -> ScriptTerms.classOf(first);
            case "tuple", "Tuple" ->
                argumentNodes.get(argumentNodes.size() - 1).text().equals("...")
                        ? ScriptTerms.listOf(first)
                        : ScriptTerms.tuple(arguments);
            default -> TRANSPARENT.contains(name) ? first : simple(type, type.text());
        };
    }
}
