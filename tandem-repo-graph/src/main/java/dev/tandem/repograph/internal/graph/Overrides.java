package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which methods override or implement which, however indirectly. */
record Overrides(Graph graph) {
    /** In these languages a constructor is linked to its base's like any method, but no call chooses among them. */
    private static final Set<String> CONSTRUCTORS =
            Set.of("__init__", "__new__", "constructor", "initialize", "__construct");

    private static final String SUPER = "super(?:\\([^()]*\\)|<\\w+>)?\\.|base\\.|parent::";

    /** The methods that this one overrides, nearest first. */
    Set<Node> above(Node method) {
        return closure(method, this::bases);
    }

    /** The methods that override this one, nearest first. */
    Set<Node> below(Node method) {
        return closure(method, this::overriders);
    }

    private Set<Node> closure(Node method, Function<Node, Stream<Node>> next) {
        Set<Node> found = new LinkedHashSet<>();
        Deque<Node> open = new ArrayDeque<>(isOverridable(method) ? List.of(method) : List.of());
        while (!open.isEmpty()) {
            next.apply(open.remove())
                    .filter(each -> !each.equals(method) && found.add(each))
                    .forEach(open::add);
        }
        return found;
    }

    private boolean isOverridable(Node node) {
        return !node.isFile()
                && node.in(graph.snapshot()).kind() == SymbolKind.METHOD
                && !isConstructor(graph.snapshot(), node);
    }

    /** Go has no constructors, and its methods are often named after their type. */
    static boolean isConstructor(Snapshot snapshot, Node node) {
        Definition definition = node.in(snapshot);
        return CONSTRUCTORS.contains(definition.name())
                || (("." + definition.owner()).endsWith("." + definition.name())
                        && !snapshot.path(node.file()).endsWith(".go"));
    }

    private Stream<Node> bases(Node method) {
        return overridesIn(method.file())
                .filter(link -> link.from() == method.definition())
                .map(link -> new Node(link.targetFile(), link.target()));
    }

    private Stream<Node> overriders(Node method) {
        return Arrays.stream(graph.snapshot()
                        .filesDefining(method.in(graph.snapshot()).name()))
                .boxed()
                .flatMap(file -> overridesIn(file)
                        .filter(link -> link.targetFile() == method.file() && link.target() == method.definition())
                        .map(link -> new Node(file, link.from())));
    }

    private Stream<Link> overridesIn(int file) {
        Workers.checkInterrupt();
        return graph.codeUses(file).stream().filter(link -> isOverride(file, link));
    }

    /** Whether the link leads from a member to one that it overrides, rather than from a type to its supertype. */
    boolean isOverride(int file, Link link) {
        return link.relation() == Relation.EXTENDS
                && link.from() >= 0
                && link.target() >= 0
                && isMember(graph.snapshot().definition(link.targetFile(), link.target()));
    }

    static boolean isMember(Definition definition) {
        return definition.kind() == SymbolKind.METHOD || definition.kind() == SymbolKind.FIELD;
    }

    /** Whether the line names the base's own method, as {@code super.total()} does, so that the call reaches no override. */
    boolean isCallOfSuper(FileLink call) {
        Link link = call.link();
        Snapshot snapshot = graph.snapshot();
        if (link.from() < 0
                || snapshot.definition(call.file(), link.from()).owner().isEmpty()) {
            return false;
        }
        Definition base = snapshot.definition(link.targetFile(), link.target());
        String line = snapshot.lines(call.file())
                .map(text -> text.quote(link.line(), link.line()))
                .orElse("");
        if (Stream.of("super", "base.", "::", base.owner() + ".").noneMatch(line::contains)) {
            return false;
        }
        return Pattern.compile("\\b(?:%s|%s(?:\\.|::))%s\\b"
                                .formatted(SUPER, Pattern.quote(base.owner()), Pattern.quote(base.name())))
                        .matcher(line)
                        .find()
                || (line.contains("super") && !line.contains(base.name()));
    }
}
