package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.Accessors;
import dev.tandem.repograph.internal.result.FoundNeighbor;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A walk from a node, nearest first. Each neighbour is given once for each relation that leads to it. */
public final class Neighborhood {
    /** A name with more definitions than this is followed from the first of them only. */
    private static final int MAX_STARTS = 50;

    /** What is asked for. No relation means any. */
    public record Walk(Optional<Relation> relation, Direction direction, int depth, Scope scope, int limit) {}

    private record Seen(Object node, Relation relation, boolean inward) {
        static Seen of(NodeEdges.Step step) {
            return new Seen(
                    step.to().isPresent() ? step.to() : step.edge().target(),
                    step.edge().relation(),
                    step.inward());
        }
    }

    private final Snapshot snapshot;
    private final NodeEdges steps;
    private final Walk walk;
    private final Set<Node> visited = new HashSet<>();
    private final Set<Seen> seen = new HashSet<>();
    private final List<Neighbor> found = new ArrayList<>();
    private int outsideScope;

    private Neighborhood(Graph graph, Walk walk) {
        this.walk = walk;
        snapshot = graph.snapshot();
        steps = new NodeEdges(graph, walk.relation().map(EnumSet::of).orElse(EnumSet.allOf(Relation.class)));
    }

    /** {@code written} is the node as it was given, and {@code starts} are its {@link #starts}. */
    public static LimitedList<Neighbor> of(Graph graph, List<Node> starts, String written, Walk walk) {
        return new Neighborhood(graph, walk).from(starts, written);
    }

    /** Whether a key, heading or import goes by the name, whatever its edges. */
    public static boolean knowsText(Graph graph, String written) {
        return !new NodeEdges(graph, EnumSet.allOf(Relation.class))
                .toText(written)
                .isEmpty();
    }

    private LimitedList<Neighbor> from(List<Node> all, String written) {
        List<Node> frontier =
                all.stream().filter(this::inScope).limit(MAX_STARTS).toList();
        outsideScope += (int) all.stream().filter(node -> !inScope(node)).count();
        visited.addAll(frontier);
        int depth = 1;
        if (all.isEmpty() && walk.direction() != Direction.OUT) {
            frontier = take(steps.toText(written), depth++);
        }
        for (; depth <= walk.depth() && found.size() <= walk.limit(); depth++) {
            List<NodeEdges.Step> next = new ArrayList<>();
            for (int i = 0; i < frontier.size() && (depth == 1 || next.size() <= 4 * walk.limit()); i++) {
                Workers.checkInterrupt();
                List<NodeEdges.Step> edges = steps.from(frontier.get(i), walk.direction());
                next.addAll(depth == 1 ? ofMember(edges, frontier.get(i), written) : edges);
            }
            if (depth == 1 && walk.direction() != Direction.OUT) {
                // A symbol must not hide a table or a setting of the same name.
                steps.fromReferences(written).stream()
                        .filter(step -> step.edge().target().equals(written))
                        .forEach(next::add);
            }
            frontier = take(next, depth);
        }
        List<Neighbor> kept = withinLimit();
        return new LimitedList<>(kept, found.size() - kept.size(), outsideScope);
    }

    /** Where the node only stands for the method that was asked about, the calls of its other methods do not count. */
    private List<NodeEdges.Step> ofMember(List<NodeEdges.Step> edges, Node node, String written) {
        String member = DottedNames.lastPart(Node.dotted(written));
        if (node.isFile() || member.equalsIgnoreCase(node.in(snapshot).name())) {
            return edges;
        }
        boolean field =
                Accessors.fieldNames(member).stream().anyMatch(node.in(snapshot).name()::equalsIgnoreCase);
        if (!field && !inheriting(snapshot, Node.dotted(written)).contains(node)) {
            return edges;
        }
        return edges.stream()
                .filter(step -> step.edge().target().equals(member)
                        || (field && step.edge().relation() != Relation.CALLS))
                .toList();
    }

    /** The interfaces that may inherit a method, written as {@code Type.method}, that some file names. */
    private static List<Node> inheriting(Snapshot snapshot, String dotted) {
        boolean used =
                dotted.contains(".") && snapshot.filesWith(Terms.ofName(DottedNames.lastPart(dotted))).length > 0;
        return !used
                ? List.of()
                : Node.named(snapshot, DottedNames.withoutLastPart(dotted)).stream()
                        .filter(node -> Accessors.mayInherit(snapshot, node.file(), node.in(snapshot)))
                        .toList();
    }

    /** The nearest neighbours. At the depth where the limit falls, each relation gets an equal share. */
    private List<Neighbor> withinLimit() {
        Map<String, Integer> counts = new HashMap<>();
        int[] turns = found.stream()
                .mapToInt(each -> counts.merge(each.depth() + " " + each.edge().relation(), 1, Integer::sum))
                .toArray();
        return IntStream.range(0, turns.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(i -> found.get(i).depth())
                        .thenComparingInt(i -> turns[i]))
                .limit(walk.limit())
                .sorted()
                .map(found::get)
                .toList();
    }

    /** The files or definitions that a name stands for. {@code path} is the name read as a path. */
    public static List<Node> starts(Snapshot snapshot, Optional<String> path, String written) {
        int file = path.map(snapshot::file).orElse(Sources.NO_FILE);
        if (file != Sources.NO_FILE) {
            return List.of(Node.ofFile(file));
        }
        List<Node> inFile = WrittenSymbol.inFile(snapshot, written);
        if (!inFile.isEmpty()) {
            return inFile;
        }
        List<Node> named = Node.named(snapshot, written);
        String dotted = Node.dotted(written);
        List<Node> exact = named.stream()
                .filter(node -> dotted.endsWith(
                        snapshot.definition(node.file(), node.definition()).name()))
                .toList();
        if (named.isEmpty()) {
            List<Node> files = Arrays.stream(snapshot.filesNamed(written))
                    .mapToObj(Node::ofFile)
                    .toList();
            return files.isEmpty() ? inheriting(snapshot, dotted) : files;
        }
        return (exact.isEmpty() ? named : exact)
                .stream()
                        .sorted(Comparator.comparing(node -> snapshot.role(node.file())))
                        .toList();
    }

    /** Notes the new neighbours, and gives the nodes to go on from. */
    private List<Node> take(List<NodeEdges.Step> candidates, int depth) {
        List<Node> next = new ArrayList<>();
        List<NodeEdges.Step> ordered = new ArrayList<>(candidates);
        ordered.sort(Comparator.<NodeEdges.Step>comparingInt(
                        step -> order(step.edge().relation()))
                .thenComparing(step -> snapshot.role(step.holder().file()).isTesting())
                .<Confidence>thenComparing(step -> step.edge().confidence()));
        Map<Seen, List<NodeEdges.Step>> byNeighbor =
                ordered.stream().collect(Collectors.groupingBy(Seen::of, LinkedHashMap::new, Collectors.toList()));
        for (List<NodeEdges.Step> alike : byNeighbor.values()) {
            NodeEdges.Step step = alike.get(0);
            Edge edge = step.edge();
            boolean back = depth > 1 && step.to().filter(visited::contains).isPresent();
            if (back || !seen.add(Seen.of(step))) {
                continue;
            }
            if (!step.isIn(walk.scope(), snapshot)) {
                outsideScope++;
                continue;
            }
            found.add(new FoundNeighbor(
                    step.to().map(this::label).orElse(edge.target()), edge, otherLines(edge, alike), depth));
            step.to().ifPresent(next::add);
        }
        return next.stream().filter(visited::add).toList();
    }

    private List<Integer> otherLines(Edge first, List<NodeEdges.Step> alike) {
        SortedSet<Integer> lines = new TreeSet<>();
        for (NodeEdges.Step step : alike) {
            if (step.edge().line() != first.line()
                    && step.edge().source().equals(first.source())
                    && step.isIn(walk.scope(), snapshot)) {
                lines.add(step.edge().line());
            }
        }
        return List.copyOf(lines);
    }

    /** The rarer, more informative relations come first. */
    private static int order(Relation relation) {
        return switch (relation) {
            case EXTENDS -> 0;
            case IMPORTS -> 1;
            case CALLS -> 2;
            case TESTS -> 3;
            case DEFINES, CONFIGURES, DOCUMENTS -> 4;
            case REFERENCES -> 5;
        };
    }

    private boolean inScope(Node node) {
        return walk.scope().covers(snapshot.path(node.file()));
    }

    private String label(Node node) {
        return node.isFile() ? snapshot.path(node.file()) : node.in(snapshot).qualifiedName();
    }
}
