package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the ways in which a caller names one symbol: a name, {@code Type.member}, {@code path:name} or {@code path:line}. */
public final class WrittenSymbol {
    private static final Pattern IN_FILE = Pattern.compile("(?:\\./)?([^:]+):{1,2}([^:].*)");
    private static final Pattern LINE = Pattern.compile("(\\d{1,9})(?:[-:]\\d+)?");

    private WrittenSymbol() {}

    /** Each symbol that the text may mean, as its overloads. Source comes before tests and copies. */
    public static List<List<Node>> meanings(Snapshot snapshot, String written) {
        List<Node> inFile = inFile(snapshot, written);
        List<Node> nodes = inFile.isEmpty() ? best(snapshot, Node.named(snapshot, written), written) : inFile;
        return List.copyOf((nodes.isEmpty() ? Node.of(snapshot.frameworks().keys(written)) : nodes)
                .stream()
                        .sorted(Comparator.comparing(node -> snapshot.role(node.file())))
                        .collect(Collectors.groupingBy(
                                node -> identity(snapshot, node, nodes), LinkedHashMap::new, Collectors.toList()))
                        .values());
    }

    /** The definitions that {@code path:name} or {@code path:line} stands for. The end of the path is enough. */
    static List<Node> inFile(Snapshot snapshot, String written) {
        Matcher parts = IN_FILE.matcher(written);
        if (!parts.matches()) {
            return List.of();
        }
        int exact = snapshot.file(parts.group(1));
        int[] files = exact == Sources.NO_FILE ? snapshot.filesEndingIn(parts.group(1)) : new int[] {exact};
        String name = parts.group(2);
        Matcher line = LINE.matcher(name);
        if (line.matches()) {
            int number = Integer.parseInt(line.group(1));
            return Arrays.stream(files)
                    .boxed()
                    .flatMap(file -> around(snapshot, file, number).stream())
                    .toList();
        }
        List<Node> named = best(
                snapshot,
                Node.named(snapshot, name).stream()
                        .filter(node -> Arrays.binarySearch(files, node.file()) >= 0)
                        .toList(),
                name);
        return preferring(named, node -> node.in(snapshot).qualifiedName().equals(Node.dotted(name)));
    }

    /** The innermost definition that holds the line. */
    private static Optional<Node> around(Snapshot snapshot, int file, int line) {
        return IntStream.range(0, snapshot.facts(file).definitions().size())
                .mapToObj(index -> new Node(file, index))
                .filter(node -> node.in(snapshot).startLine() <= line
                        && line <= node.in(snapshot).endLine())
                .min(Comparator.comparingInt(
                        node -> node.in(snapshot).endLine() - node.in(snapshot).startLine()));
    }

    /** The written letter case wins over others, and a type over its constructors. */
    private static List<Node> best(Snapshot snapshot, List<Node> named, String written) {
        String dotted = Node.dotted(written);
        List<Node> exact =
                preferring(named, node -> dotted.endsWith(node.in(snapshot).name()));
        return preferring(exact, node -> !Overrides.isConstructor(snapshot, node));
    }

    private static List<Node> preferring(List<Node> nodes, Predicate<Node> better) {
        return nodes.stream().anyMatch(better) ? nodes.stream().filter(better).toList() : nodes;
    }

    /**
     * Files of one name in one folder, such as a header and its source, declare the same symbols. So do all schemas and all
     * config files, and a mapper's statement belongs to its method.
     */
    private static List<String> identity(Snapshot snapshot, Node node, List<Node> others) {
        Definition definition = node.in(snapshot);
        if (definition.kind() == SymbolKind.STATEMENT) {
            return others.stream()
                    .filter(other -> snapshot.isCode(other.file())
                            && other.in(snapshot).qualifiedName().equals(definition.qualifiedName()))
                    .findFirst()
                    .map(method -> identity(snapshot, method, others))
                    .orElse(List.of(definition.qualifiedName()));
        }
        String path = snapshot.isCode(node.file()) ? snapshot.path(node.file()) : "";
        return List.of(
                RepoPaths.parent(path), RepoPaths.stem(path), node.in(snapshot).qualifiedName());
    }
}
