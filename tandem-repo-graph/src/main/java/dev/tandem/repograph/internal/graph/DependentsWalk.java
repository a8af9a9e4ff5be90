package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.result.FoundEdge;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Follows a change outwards: to the symbols that use what changed, then to those that use them. The strongest links are
 * followed first and only so many, since in a large project almost everything depends on almost everything.
 */
public final class DependentsWalk {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_SUBCLASS_DEPTH = 3;
    private static final int MAX_STEPS = 24;
    private static final int THOROUGH_DEPTH = 12;
    private static final int THOROUGH_STEPS = 300;
    private static final int FILES_FOR_CHANGE = 2000;
    private static final int FILES_FOR_STEP = 60;

    private static final double STEP = 0.3;
    private static final double GUESS = 0.5;
    private static final double INHERITED = 0.5;
    private static final double BARE_IMPORT = 0.2;
    private static final double PER_FOLDER_APART = 0.03;

    /**
     * What changed in one file.
     *
     * @param whole whether any of the file may have, so that merely importing it counts
     */
    public record Seed(int file, BitSet definitions, boolean whole) {
        /** Whether the link leads to a changed symbol, or to the file as a whole. */
        public boolean isTargetOf(Link link) {
            return link.targetFile() == file && (link.target() == Link.WHOLE_FILE || definitions.get(link.target()));
        }
    }

    private record Pending(Seed seed, List<Edge> chain, double strength) {}

    private final Graph graph;
    private final Snapshot snapshot;
    private final boolean thorough;
    private final int maxDepth;
    /** By file, the symbols that have been reached. */
    private final Map<Integer, BitSet> met = new HashMap<>();

    private final BitSet changed = new BitSet();
    private final Map<Integer, Dependent> reached = new HashMap<>();
    private final Map<Integer, Dependent> importers = new HashMap<>();
    private final Queue<Pending> queue =
            new PriorityQueue<>(Comparator.<Pending>comparingDouble(pending -> -pending.strength())
                    .thenComparingInt(pending -> pending.seed().file()));

    /** Follows each file once, by its strongest chain. */
    public static DependentsWalk quick(Graph graph, List<Seed> seeds) {
        return new DependentsWalk(graph, seeds, false);
    }

    /** Goes further, by uses alone, and follows a file again for each of its symbols that another chain reaches. */
    public static DependentsWalk thorough(Graph graph, List<Seed> seeds) {
        return new DependentsWalk(graph, seeds, true);
    }

    private DependentsWalk(Graph graph, List<Seed> seeds, boolean thorough) {
        this.thorough = thorough;
        maxDepth = thorough ? THOROUGH_DEPTH : MAX_DEPTH;
        this.graph = graph;
        snapshot = graph.snapshot();
        seeds.forEach(seed -> changed.set(seed.file()));
        seeds.forEach(seed -> follow(new Pending(seed, List.of(), 1), FILES_FOR_CHANGE));
        seeds.forEach(seed -> inheritedTests(new Dependent(seed.file(), List.of(), 1), seed.definitions()));
        for (int step = 0; step < (thorough ? THOROUGH_STEPS : MAX_STEPS) && !queue.isEmpty(); step++) {
            follow(queue.remove(), FILES_FOR_STEP);
        }
    }

    /** Each file that depends on the change, by its best chain, strongest first. */
    public List<Dependent> reached() {
        return strongestFirst(reached);
    }

    /** The files that import a changed one, strongest first. */
    public List<Dependent> importers() {
        return strongestFirst(importers);
    }

    private static List<Dependent> strongestFirst(Map<Integer, Dependent> reaches) {
        return reaches.values().stream()
                .sorted(Comparator.<Dependent>comparingDouble(reach -> -reach.strength())
                        .thenComparingInt(Dependent::file))
                .toList();
    }

    private void follow(Pending pending, int maxFiles) {
        int file = pending.seed().file();
        BitSet definitions = withLocalUsers(file, pending.seed().definitions());
        meet(new Seed(file, definitions, false));
        if (thorough) {
            definitions = withOwnersOfCallbacks(file, definitions);
        }
        group(graph.users(file, definitions, maxFiles)).forEach((user, arcs) -> use(pending, user, arcs, List.of(), 1));
        overridden(pending, thorough ? definitions : pending.seed().definitions(), maxFiles);
        boolean importsCount =
                !thorough && (pending.chain().isEmpty() || pending.seed().whole());
        for (FileLink arc : importsCount ? graph.importers(file) : List.<FileLink>of()) {
            if (!changed.get(arc.file())) {
                imported(pending, arc);
            }
        }
    }

    /** A method such as {@code equals} or {@code __len__} may run for whoever uses its type. */
    private BitSet withOwnersOfCallbacks(int file, BitSet definitions) {
        List<Definition> inFile = snapshot.symbols(file);
        // By name, since a Rust method stands in an impl, which has the name of its type.
        Set<String> owners = definitions.stream()
                .filter(new ImplicitCalls(graph, file)::mayReach)
                .map(index -> inFile.get(index).parent())
                .filter(owner -> owner != Definition.TOP_LEVEL)
                .mapToObj(owner -> inFile.get(owner).qualifiedName())
                .collect(Collectors.toSet());
        BitSet all = (BitSet) definitions.clone();
        IntStream.range(0, owners.isEmpty() ? 0 : inFile.size())
                .filter(index -> owners.contains(inFile.get(index).qualifiedName()))
                .forEach(all::set);
        return all;
    }

    /** Whoever calls a method may reach one that overrides it. */
    private void overridden(Pending pending, BitSet definitions, int maxFiles) {
        int file = pending.seed().file();
        Map<Integer, Map<Integer, Link>> bases = new LinkedHashMap<>();
        for (Link link : graph.uses(file)) {
            if (link.relation() == Relation.EXTENDS
                    && link.from() >= 0
                    && link.target() >= 0
                    && definitions.get(link.from())
                    && snapshot.definition(file, link.from())
                            .name()
                            .equals(snapshot.definition(link.targetFile(), link.target())
                                    .name())
                    && !snapshot.definition(file, link.from()).owner().isEmpty()) {
                bases.computeIfAbsent(link.targetFile(), base -> new LinkedHashMap<>())
                        .put(link.target(), link);
            }
        }
        bases.forEach((base, overrides) -> {
            BitSet methods = new BitSet();
            overrides.keySet().forEach(methods::set);
            List<FileLink> calls = graph.users(base, methods, Math.min(maxFiles, FILES_FOR_STEP)).stream()
                    .filter(arc -> arc.link().relation() == Relation.CALLS)
                    .toList();
            group(calls).forEach((user, arcs) -> {
                FileLink call = best(arcs);
                Optional.ofNullable(overrides.get(call.link().target()))
                        .ifPresent(override -> use(
                                pending,
                                user,
                                List.of(call),
                                List.of(FoundEdge.of(snapshot, file, override)),
                                GUESS * GUESS));
            });
        });
    }

    private void use(Pending pending, int user, List<FileLink> arcs, List<Edge> via, double factor) {
        FileLink best = best(arcs);
        double certainty = best.link().confidence() == Confidence.EXTRACTED
                ? 1
                : best.link().confidence() == Confidence.INFERRED ? GUESS : GUESS * GUESS;
        double strength =
                pending.strength() * factor * certainty * nearness(user, pending) * (2 - 1 / Math.sqrt(arcs.size()));
        BitSet holders = new BitSet();
        arcs.stream()
                .mapToInt(arc -> arc.link().from())
                .filter(from -> from >= 0)
                .forEach(holders::set);
        // To import a changed symbol runs none of it.
        boolean atTopLevel = arcs.stream()
                .map(FileLink::link)
                .anyMatch(link ->
                        link.from() == Link.WHOLE_FILE && (pending.seed().whole() || !isImport(user, link)));
        Dependent dependent = new Dependent(user, chain(best, via, pending), strength);
        if (reach(dependent, new Seed(user, holders, atTopLevel))) {
            inheritedTests(dependent, holders);
        }
    }

    private boolean isImport(int file, Link link) {
        return link.relation() == Relation.REFERENCES
                && snapshot.facts(file).imports().stream().anyMatch(each -> each.line() == link.line());
    }

    /** A test class runs the tests and the set-up that it inherits, though it names none of them. */
    private void inheritedTests(Dependent base, BitSet members) {
        int file = base.file();
        if (!snapshot.role(file).isTesting() || base.chain().size() > maxDepth + MAX_SUBCLASS_DEPTH) {
            return;
        }
        BitSet classes = new BitSet();
        members.stream().forEach(member -> {
            for (int at = member;
                    at != Definition.TOP_LEVEL;
                    at = snapshot.definition(file, at).parent()) {
                classes.set(at, ScopeKind.of(snapshot.definition(file, at).kind()) == ScopeKind.TYPE);
            }
        });
        for (FileLink arc : graph.users(file, classes, FILES_FOR_STEP)) {
            if (arc.link().relation() != Relation.EXTENDS || arc.link().from() < 0) {
                continue;
            }
            List<Edge> chain = new ArrayList<>(base.chain());
            chain.add(0, FoundEdge.of(snapshot, arc.file(), arc.link()));
            Dependent subclass = new Dependent(arc.file(), chain, base.strength() * INHERITED);
            BitSet holder = new BitSet();
            holder.set(arc.link().from());
            if (note(subclass)) {
                inheritedTests(subclass, holder);
            }
        }
    }

    private void imported(Pending pending, FileLink arc) {
        Dependent reach = new Dependent(
                arc.file(),
                chain(arc, List.of(), pending),
                pending.strength() * BARE_IMPORT * nearness(arc.file(), pending));
        if (pending.chain().isEmpty()) {
            Dependent used = reached.get(arc.file());
            importers.putIfAbsent(
                    arc.file(),
                    new Dependent(arc.file(), reach.chain(), used == null ? reach.strength() : used.strength()));
        }
        if (pending.seed().whole()) {
            reach(reach, new Seed(arc.file(), new BitSet(), true));
        }
    }

    /** Whether this is the strongest chain to the file so far. */
    private boolean note(Dependent reach) {
        Dependent before = reached.get(reach.file());
        if (changed.get(reach.file()) || (before != null && before.strength() >= reach.strength())) {
            return false;
        }
        reached.put(reach.file(), reach);
        return true;
    }

    private boolean reach(Dependent reach, Seed next) {
        boolean isNew = note(reach);
        if (thorough) {
            isNew |= meet(next);
        }
        if (isNew && reach.chain().size() < maxDepth) {
            // A file that depends on the whole of another passes that on to its own importers.
            boolean whole = next.whole() || reach.chain().get(0).relation() == Relation.IMPORTS;
            double onward = snapshot.role(reach.file()).isTesting() ? STEP * STEP * STEP : STEP;
            queue.add(new Pending(
                    new Seed(next.file(), next.definitions(), whole), reach.chain(), reach.strength() * onward));
        }
        return isNew;
    }

    /** Whether any of the seed's symbols is reached for the first time. */
    private boolean meet(Seed seed) {
        BitSet known = met.computeIfAbsent(seed.file(), any -> new BitSet());
        int before = known.cardinality();
        known.or(seed.definitions());
        return known.cardinality() > before;
    }

    private List<Edge> chain(FileLink arc, List<Edge> via, Pending pending) {
        List<Edge> chain = new ArrayList<>(1 + via.size() + pending.chain().size());
        chain.add(FoundEdge.of(snapshot, arc.file(), arc.link()));
        chain.addAll(via);
        chain.addAll(pending.chain());
        return chain;
    }

    private double nearness(int file, Pending pending) {
        return 1
                / (1
                        + PER_FOLDER_APART
                                * RepoPaths.distance(
                                        snapshot.path(file),
                                        snapshot.path(pending.seed().file())));
    }

    /** The definitions, and those in the same file that call them, however indirectly. */
    private BitSet withLocalUsers(int file, BitSet definitions) {
        if (definitions.isEmpty()) {
            return definitions;
        }
        Map<Integer, List<Link>> byTarget = new HashMap<>();
        for (Link link : graph.uses(file)) {
            if (link.targetFile() == file && link.from() >= 0) {
                byTarget.computeIfAbsent(link.target(), any -> new ArrayList<>())
                        .add(link);
            }
        }
        BitSet all = (BitSet) definitions.clone();
        Queue<Integer> open = new ArrayDeque<>(definitions.stream().boxed().toList());
        while (!open.isEmpty()) {
            for (Link link : byTarget.getOrDefault(open.remove(), List.of())) {
                if (!all.get(link.from())) {
                    all.set(link.from());
                    open.add(link.from());
                }
            }
        }
        return all;
    }

    private static Map<Integer, List<FileLink>> group(List<FileLink> arcs) {
        return arcs.stream().collect(Collectors.groupingBy(FileLink::file, LinkedHashMap::new, Collectors.toList()));
    }

    /** The surest, and a call before a mere mention. */
    private static FileLink best(List<FileLink> arcs) {
        return arcs.stream()
                .min(Comparator.<FileLink, Confidence>comparing(
                                arc -> arc.link().confidence())
                        .thenComparing(arc -> arc.link().relation() == Relation.REFERENCES))
                .orElseThrow();
    }
}
