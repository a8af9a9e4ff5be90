package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Chain;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.result.FoundChain;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** A breadth-first search along outward edges. It visits no node twice, so it ends on cycles, and it visits only so many. */
public final class ShortestChains {
    public static final int MAX_VISITED = 5000;

    /** Equally short chains multiply at each fork, so only this many are compared. */
    private static final int MAX_CHAINS = 200;

    /**
     * What the search found.
     *
     * @param gaveUpAt how long a chain would have been found, if the search stopped early
     */
    public record Outcome(LimitedList<Chain> chains, OptionalInt gaveUpAt) {}

    private record Arrival(Node from, Edge edge) {}

    private final Snapshot snapshot;
    private final NodeEdges edges;
    private final Scope scope;
    private final Set<Node> visited = new HashSet<>();

    /** For each node, the edges by which the shortest chains reach it. */
    private final Map<Node, List<Arrival>> arrivals = new HashMap<>();

    private final Set<Node> outsideScope = new HashSet<>();

    public ShortestChains(Graph graph, Set<Relation> relations, Scope scope) {
        snapshot = graph.snapshot();
        edges = new NodeEdges(graph, relations);
        this.scope = scope;
    }

    /** A type or a file stands for all that it defines. Call this once. */
    public Outcome between(List<Node> from, List<Node> to, int limit) {
        Set<Node> ends = withMembers(to);
        Set<Node> frontier = withMembers(from);
        // Where one end lies inside the other, the inner one keeps its nodes.
        if (frontier.size() > ends.size()) {
            frontier.removeAll(ends);
        } else if (frontier.size() < ends.size()) {
            ends.removeAll(frontier);
        }
        visited.addAll(frontier);
        int expanded = 0;
        for (int length = 1; !frontier.isEmpty(); length++) {
            Set<Node> next = new LinkedHashSet<>();
            List<Arrival> last = new ArrayList<>();
            for (Node node : frontier) {
                if (expanded++ == MAX_VISITED) {
                    return new Outcome(
                            chains(last, limit), last.isEmpty() ? OptionalInt.of(length - 1) : OptionalInt.empty());
                }
                expand(node, ends, next, last);
            }
            if (!last.isEmpty()) {
                return new Outcome(chains(last, limit), OptionalInt.empty());
            }
            visited.addAll(next);
            frontier = next;
        }
        return new Outcome(LimitedList.empty(outsideScope.size()), OptionalInt.empty());
    }

    private Set<Node> withMembers(List<Node> nodes) {
        Set<Node> all = new LinkedHashSet<>(nodes);
        for (Node node : nodes) {
            node.covered(snapshot).stream().forEach(index -> all.add(new Node(node.file(), index)));
            all.addAll(node.isFile() ? List.of() : methodsBeside(node));
        }
        return all;
    }

    /** Go and Rust write a type's methods outside its declaration. */
    private List<Node> methodsBeside(Node type) {
        String name = type.in(snapshot).qualifiedName();
        return Arrays.stream(snapshot.paths().directlyIn(snapshot.folder(type.file())))
                .filter(file -> type.in(snapshot).kind() == SymbolKind.STRUCT && scope.covers(snapshot.path(file)))
                .boxed()
                .flatMap(file -> Node.ofFile(file).covered(snapshot).stream().mapToObj(index -> new Node(file, index)))
                .filter(node -> node.in(snapshot).owner().equals(name))
                .toList();
    }

    private void expand(Node node, Set<Node> ends, Set<Node> next, List<Arrival> last) {
        Workers.checkInterrupt();
        List<NodeEdges.Step> steps = new ArrayList<>(edges.from(node, Direction.OUT));
        steps.sort(Comparator.comparing(step -> step.edge().confidence()));
        Set<Node> met = new HashSet<>();
        for (NodeEdges.Step step : steps) {
            if (step.to().isEmpty()
                    || !runsWith(node, step)
                    || !met.add(step.to().get())) {
                continue;
            }
            Node to = step.to().get();
            if (!step.isIn(scope, snapshot)) {
                outsideScope.add(to);
            } else if (ends.contains(to)) {
                last.add(new Arrival(node, step.edge()));
            } else if (!visited.contains(to)) {
                next.add(to);
                arrivals.computeIfAbsent(to, any -> new ArrayList<>()).add(new Arrival(node, step.edge()));
            }
        }
    }

    /** To call a type runs its constructor and initialisers, and none of its other methods. */
    private boolean runsWith(Node node, NodeEdges.Step step) {
        if (step.edge().relation() != Relation.CALLS || step.holder().equals(node)) {
            return true;
        }
        Definition holder = step.holder().in(snapshot);
        return !node.isFile()
                && (holder.kind() != SymbolKind.METHOD
                        || Overrides.isConstructor(snapshot, step.holder())
                        || isFunction(node.in(snapshot)));
    }

    private static boolean isFunction(Definition definition) {
        return definition.kind() == SymbolKind.FUNCTION || definition.kind() == SymbolKind.METHOD;
    }

    /** Those with the fewest guesses first. */
    private LimitedList<Chain> chains(List<Arrival> last, int limit) {
        List<Chain> chains = new ArrayList<>();
        record Partial(Arrival first, List<Edge> rest) {}
        Deque<Partial> open = new ArrayDeque<>(
                last.stream().map(arrival -> new Partial(arrival, List.of())).toList());
        while (!open.isEmpty() && chains.size() < Math.max(limit, MAX_CHAINS)) {
            Partial partial = open.pop();
            List<Edge> tail = Stream.concat(Stream.of(partial.first().edge()), partial.rest().stream())
                    .toList();
            List<Arrival> before = arrivals.getOrDefault(partial.first().from(), List.of());
            if (before.isEmpty()) {
                chains.add(new FoundChain(tail));
            }
            for (int i = before.size() - 1; i >= 0; i--) {
                open.push(new Partial(before.get(i), tail));
            }
        }
        chains.sort(Comparator.comparingLong(chain -> chain.edges().stream()
                .filter(edge -> edge.confidence() != Confidence.EXTRACTED)
                .count()));
        // Chains read the same if they end in one table of several schemas.
        Set<List<String>> seen = new HashSet<>();
        chains.removeIf(chain -> !seen.add(chain.edges().stream()
                .map(edge -> edge.source() + ":" + edge.line() + " "
                        + edge.targetSymbol().or(edge::targetFile))
                .toList()));
        return LimitedList.of(chains, any -> true, limit);
    }
}
