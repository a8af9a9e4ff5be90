package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A call, an annotation or another place that a rule can match, in any grammar. Grammars name their nodes differently, but
 * all put a name before a list of arguments, and a dot between that name and its receiver.
 *
 * @param node the whole of it
 * @param receiver what stands before the dot
 * @param arguments those in brackets, and then a lambda that follows them
 */
record Site(Shape shape, String name, Node node, Node receiver, List<Node> arguments) {
    /** In a rule, the position of the last argument. */
    static final String LAST = "last";

    /** How many calls of a chain are looked at. */
    static final int MAX_CHAIN = 20;

    static final Set<String> ARGUMENT_LISTS = NameSet.of("""
            argument_list annotation_argument_list attribute_argument_list arguments value_arguments annotated_lambda
            """);
    private static final Set<String> WRAPPERS = NameSet.of("value_argument argument attribute_argument");
    private static final Pattern POSITION = Pattern.compile("\\d{1,2}");
    private static final Set<String> DOTS = NameSet.of(". ?. :: ->");

    /** The token that names the call which these arguments belong to. */
    static Node nameBefore(Node arguments) {
        Node token = arguments.tokenBefore();
        return token.parent().is("type_arguments") ? token.parent().tokenBefore() : token;
    }

    static Site call(Node arguments) {
        Node name = nameBefore(arguments);
        Node call = arguments;
        while (call.exists() && call.startByte() > name.startByte()) {
            call = call.parent();
        }
        List<Node> values = new ArrayList<>(arguments.is("annotated_lambda") ? List.of() : arguments.children());
        Node lambda = call.last().child("annotated_lambda").or(call.next().child("annotated_lambda"));
        if (lambda.exists()) {
            values.add(lambda);
            call = lambda.parent().parent();
        }
        return new Site(Shape.CALL, name.text(), call, receiverOf(name), values);
    }

    /** The call that the node is, if it is one. */
    static Optional<Site> at(Node node) {
        Node last = node.last().is("call_suffix") ? node.last().first() : node.last();
        return ARGUMENT_LISTS.contains(last.type()) ? Optional.of(call(last)) : Optional.empty();
    }

    static Site annotation(Node node) {
        Node arguments = node;
        while (arguments.exists() && !ARGUMENT_LISTS.contains(arguments.type()) && !arguments.is("token_tree")) {
            arguments = arguments.last();
        }
        Node name = arguments.exists() ? nameBefore(arguments) : node.lastToken();
        return new Site(Shape.ANNOTATION, name.text(), node, receiverOf(name), arguments.children());
    }

    /** A site whose one argument is the value. */
    static Site of(Shape shape, Node name, Node value) {
        return new Site(shape, name.text(), value, receiverOf(name), List.of(value));
    }

    private static Node receiverOf(Node name) {
        Node dot = name.tokenBefore();
        Node receiver = DOTS.contains(dot.type()) ? dot.tokenBefore() : Node.NONE;
        while (receiver.parent().exists() && receiver.parent().endByte() <= dot.startByte()) {
            receiver = receiver.parent();
        }
        return receiver;
    }

    /** The last name before the dot, where a chain of calls counts as its start; empty if there is no dot. */
    String receiverName() {
        Optional<Site> first = earlierCalls().reduce((later, earlier) -> earlier);
        return first.filter(call -> !call.receiver.exists())
                .map(Site::name)
                .orElseGet(() -> first.orElse(this).receiver.lastToken().text());
    }

    /** The calls that this one is chained to, the last first. */
    Stream<Site> earlierCalls() {
        return Stream.iterate(at(receiver), Optional::isPresent, call -> call.flatMap(site -> at(site.receiver)))
                .limit(MAX_CHAIN)
                .flatMap(Optional::stream);
    }

    /** The first of these arguments that is there. Each is a position, {@link #LAST} or a name. */
    Node argument(List<String> places) {
        return places.stream()
                .map(this::argument)
                .filter(Node::exists)
                .findFirst()
                .orElse(Node.NONE);
    }

    private Node argument(String place) {
        List<Node> positional =
                arguments.stream().filter(each -> nameOf(each).isEmpty()).toList();
        if (place.equals(LAST) || POSITION.matcher(place).matches()) {
            int index = place.equals(LAST) ? positional.size() - 1 : Integer.parseInt(place);
            return index >= 0 && index < positional.size() ? valueOf(positional.get(index)) : Node.NONE;
        }
        // JavaScript has no named arguments, and passes an object in their place.
        return arguments.stream()
                .flatMap(each -> each.is("object") ? each.children().stream() : Stream.of(each))
                .filter(each -> nameOf(each).equals(place))
                .findFirst()
                .map(Site::valueOf)
                .orElse(Node.NONE);
    }

    /** Whether an argument is a call of this name, or for <code>{}</code> a lambda after the brackets. */
    boolean isGiven(String name) {
        return values().stream()
                .anyMatch(value -> name.equals("{}")
                        ? value.is("annotated_lambda")
                        : at(value).filter(call -> call.name.equals(name)).isPresent());
    }

    List<Node> values() {
        return arguments.stream().map(Site::valueOf).toList();
    }

    private static String nameOf(Node argument) {
        boolean named = argument.is("pair")
                || (argument.has("=") && (argument.type().endsWith("_argument") || argument.is("element_value_pair")));
        return named ? argument.first().text() : "";
    }

    private static Node valueOf(Node argument) {
        return WRAPPERS.contains(argument.type()) || !nameOf(argument).isEmpty() ? argument.last() : argument;
    }
}
