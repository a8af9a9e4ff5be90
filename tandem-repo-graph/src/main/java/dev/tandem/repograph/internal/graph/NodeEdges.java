package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.result.FoundEdge;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The edges of single nodes, in some relations. A test's use of a symbol outside the tests is also a test of it, and a call
 * of a method is also a call of each method that overrides it.
 */
record NodeEdges(Graph graph, Set<Relation> relations) {
    private static final Set<Relation> USES =
            Set.of(Relation.CALLS, Relation.REFERENCES, Relation.EXTENDS, Relation.TESTS);
    private static final Pattern LOCALE = Pattern.compile("(_[a-zA-Z]{2,4}){1,3}(?=\\.properties$)");

    /**
     * An edge as a walk meets it.
     *
     * @param holder the node that holds the edge's line
     * @param to the node at the other end; none if that is mere text
     * @param through the overridden method that the line names
     */
    record Step(Edge edge, Node holder, Optional<Node> to, boolean inward, Optional<Node> through) {
        boolean isIn(Scope scope, Snapshot snapshot) {
            return scope.covers(edge.source())
                    && edge.targetFile().map(scope::covers).orElse(true)
                    && through.map(method -> scope.covers(snapshot.path(method.file())))
                            .orElse(true);
        }
    }

    List<Step> from(Node node, Direction direction) {
        List<Step> steps = new ArrayList<>();
        if (direction != Direction.OUT) {
            inward(node).stream()
                    .flatMap(arc -> isWorthListing(arc, node) ? Stream.of(arc) : implicitSubtype(arc).stream())
                    .distinct()
                    .forEach(arc -> add(arc, true, Optional.empty(), steps));
            addCallsOfOverridden(node, steps);
        }
        if (direction != Direction.IN) {
            List<FileLink> arcs = outward(node);
            arcs.stream()
                    .filter(arc -> isWorthListing(arc, node) && !leadsToTranslation(arc))
                    .forEach(arc -> add(arc, false, Optional.empty(), steps));
            arcs.forEach(arc -> addCallsOfOverrides(arc, steps));
            if (node.isFile()) {
                texts(node.file())
                        .filter(edge -> relations.contains(edge.relation()))
                        .forEach(edge -> steps.add(new Step(edge, node, Optional.empty(), false, Optional.empty())));
            }
        }
        return steps;
    }

    /** The edge from a subtype says enough: a line for each member that it overrides would bury the other edges. */
    private boolean isWorthListing(FileLink arc, Node node) {
        return !new Overrides(graph).isOverride(arc.file(), arc.link())
                || (!node.isFile() && Overrides.isMember(node.in(graph.snapshot())));
    }

    /** A Go type never says which interfaces it implements, so the edges of its methods stand for that. */
    private Optional<FileLink> implicitSubtype(FileLink override) {
        Snapshot snapshot = graph.snapshot();
        Link link = override.link();
        int base = snapshot.definition(link.targetFile(), link.target()).parent();
        if (!snapshot.language(override.file()).equals("go") || base == Definition.TOP_LEVEL) {
            return Optional.empty();
        }
        String name = snapshot.definition(link.targetFile(), base).name();
        return Node.named(
                        snapshot,
                        snapshot.definition(override.file(), link.from()).owner())
                .stream()
                .filter(type -> snapshot.folder(type.file()).equals(snapshot.folder(override.file()))
                        && !Overrides.isMember(type.in(snapshot)))
                .findFirst()
                .map(type -> new FileLink(
                        type.file(),
                        new Link(
                                Relation.EXTENDS,
                                type.definition(),
                                type.in(snapshot).line(),
                                name,
                                link.targetFile(),
                                base,
                                Confidence.INFERRED)));
    }

    /** The edge to a message says enough, without one to each of its translations. */
    private boolean leadsToTranslation(FileLink arc) {
        String path = graph.snapshot().path(arc.link().targetFile());
        String original = path.endsWith(".properties") ? LOCALE.matcher(path).replaceFirst("") : path;
        return arc.link().relation() == Relation.REFERENCES
                && !original.equals(path)
                && graph.snapshot().file(original) != Sources.NO_FILE;
    }

    private boolean followsCalls() {
        return relations.contains(Relation.CALLS) || relations.contains(Relation.TESTS);
    }

    private void addCallsOfOverridden(Node node, List<Step> steps) {
        Overrides overrides = new Overrides(graph);
        BitSet definitions = node.covered(graph.snapshot());
        for (int index : followsCalls() ? definitions.stream().toArray() : new int[0]) {
            Node method = new Node(node.file(), index);
            for (Node base : overrides.above(method)) {
                BitSet called = new BitSet();
                called.set(base.definition());
                graph.users(base.file(), called, Integer.MAX_VALUE).stream()
                        .filter(call -> call.link().relation() == Relation.CALLS
                                && !isInside(call.file(), call.link().from(), node, definitions)
                                && !overrides.isCallOfSuper(call))
                        .forEach(call -> add(redirected(call, method), true, Optional.of(base), steps));
            }
        }
    }

    private void addCallsOfOverrides(FileLink call, List<Step> steps) {
        Overrides overrides = new Overrides(graph);
        Node base = new Node(call.link().targetFile(), call.link().target());
        Set<Node> methods =
                followsCalls() && call.link().relation() == Relation.CALLS ? overrides.below(base) : Set.of();
        if (!methods.isEmpty() && !overrides.isCallOfSuper(call)) {
            // Only a test meets a test's doubles.
            methods.stream()
                    .filter(method -> isTesting(call.file()) || !isTesting(method.file()))
                    .forEach(method -> add(redirected(call, method), false, Optional.of(base), steps));
        }
    }

    private boolean isTesting(int file) {
        return graph.snapshot().role(file).isTesting();
    }

    /** Which object gets the call is known only when the program runs, so the edge is at best a guess. */
    private static FileLink redirected(FileLink call, Node override) {
        Link link = call.link();
        Confidence confidence = Collections.max(List.of(link.confidence(), Confidence.INFERRED));
        return new FileLink(
                call.file(),
                new Link(
                        Relation.CALLS,
                        link.from(),
                        link.line(),
                        link.name(),
                        override.file(),
                        override.definition(),
                        confidence));
    }

    /** From the files that import, set or have a heading of exactly this text, and from what reads it or carries it. */
    List<Step> toText(String text) {
        return Stream.concat(fromFacts(text).stream(), fromReferences(text).stream())
                .toList();
    }

    List<Step> fromReferences(String text) {
        List<Step> steps = new ArrayList<>();
        if (relations.contains(Relation.REFERENCES)) {
            graph.snapshot().frameworks().forEachReference(text, (reference, file) -> {
                Node holder = new Node(file, reference.holder());
                steps.add(new Step(
                        FoundEdge.toText(graph.snapshot(), file, reference),
                        holder,
                        Optional.of(holder),
                        true,
                        Optional.empty()));
            });
        }
        return steps;
    }

    private List<Step> fromFacts(String text) {
        return Arrays.stream(graph.snapshot().filesWith(Terms.ofName(text)))
                .boxed()
                .flatMap(file -> facts(file)
                        .filter(edge -> edge.target().equals(text) && relations.contains(edge.relation()))
                        .map(edge -> new Step(
                                edge, Node.ofFile(file), Optional.of(Node.ofFile(file)), true, Optional.empty())))
                .toList();
    }

    private List<FileLink> inward(Node node) {
        int file = node.file();
        BitSet definitions = node.covered(graph.snapshot());
        List<FileLink> arcs = new ArrayList<>();
        if (node.isFile()) {
            arcs.addAll(
                    relations.contains(Relation.IMPORTS) || relations.contains(Relation.TESTS)
                            ? graph.importers(file)
                            : List.of());
            Arrays.stream(TestNames.tests(graph.snapshot(), file)).forEach(test -> arcs.add(byName(test, file)));
        } else {
            arcs.add(defines(file, node.definition()));
        }
        if (!Collections.disjoint(relations, USES)) {
            graph.users(file, definitions, Integer.MAX_VALUE).stream()
                    .filter(arc -> !isInside(arc.file(), arc.link().from(), node, definitions))
                    .forEach(arcs::add);
        }
        return arcs;
    }

    private List<FileLink> outward(Node node) {
        int file = node.file();
        BitSet definitions = node.covered(graph.snapshot());
        List<Definition> all = graph.snapshot().symbols(file);
        List<FileLink> arcs = new ArrayList<>();
        definitions.stream()
                .filter(index -> node.isFile() || all.get(index).parent() == node.definition())
                .filter(index -> all.get(index).kind() != SymbolKind.KEY
                        && all.get(index).kind() != SymbolKind.TEMPLATE)
                .forEach(index -> arcs.add(defines(file, index)));
        if (node.isFile()) {
            graph.imports(file).forEach(link -> arcs.add(new FileLink(file, link)));
            if (graph.snapshot().role(file).isTesting()) {
                Arrays.stream(TestNames.subjects(graph.snapshot(), file))
                        .forEach(subject -> arcs.add(byName(file, subject)));
            }
        }
        for (Link link : Collections.disjoint(relations, USES) ? List.<Link>of() : graph.uses(file)) {
            boolean ours = node.isFile() || (link.from() >= 0 && definitions.get(link.from()));
            if (ours && !isInside(link.targetFile(), link.target(), node, definitions)) {
                arcs.add(new FileLink(file, link));
            }
        }
        return arcs;
    }

    /** Edges within a file or type are not its edges to anything. A function that calls itself is its own caller. */
    private static boolean isInside(int file, int definition, Node node, BitSet definitions) {
        boolean itself = definition == node.definition() && definitions.cardinality() == 1 && !node.isFile();
        return file == node.file() && !itself && (node.isFile() || (definition >= 0 && definitions.get(definition)));
    }

    private FileLink defines(int file, int index) {
        Definition definition = graph.snapshot().definition(file, index);
        return new FileLink(
                file,
                new Link(
                        Relation.DEFINES,
                        Link.WHOLE_FILE,
                        definition.line(),
                        definition.name(),
                        file,
                        index,
                        Confidence.EXTRACTED));
    }

    private FileLink byName(int test, int subject) {
        String name = RepoPaths.subject(graph.snapshot().path(subject));
        return new FileLink(
                test,
                new Link(Relation.TESTS, Link.WHOLE_FILE, 1, name, subject, Link.WHOLE_FILE, Confidence.INFERRED));
    }

    private void add(FileLink arc, boolean inward, Optional<Node> through, List<Step> steps) {
        Link link = arc.link();
        if (relations.contains(link.relation())) {
            steps.add(step(arc, inward, through));
        }
        boolean exercises = link.relation() == Relation.CALLS || link.relation() == Relation.IMPORTS;
        if (!exercises
                || !relations.contains(Relation.TESTS)
                || !isTesting(arc.file())
                || isTesting(link.targetFile())) {
            return;
        }
        Link tests = new Link(
                Relation.TESTS,
                link.from(),
                link.line(),
                link.name(),
                link.targetFile(),
                link.target(),
                link.confidence());
        steps.add(step(new FileLink(arc.file(), tests), inward, through));
    }

    private Step step(FileLink arc, boolean inward, Optional<Node> through) {
        Link link = arc.link();
        Node holder = new Node(arc.file(), link.from());
        Node other = inward ? holder : new Node(link.targetFile(), link.target());
        Node to = link.relation() == Relation.IMPORTS ? Node.ofFile(other.file()) : other;
        Optional<String> named =
                through.map(method -> method.in(graph.snapshot()).qualifiedName());
        return new Step(
                FoundEdge.of(graph.snapshot(), arc.file(), link, named), holder, Optional.of(to), inward, through);
    }

    /** The file's keys and headings, and those of its imports that lead out of the repository. */
    private Stream<Edge> texts(int file) {
        Set<Integer> resolved = graph.imports(file).stream().map(Link::line).collect(Collectors.toSet());
        return facts(file).filter(edge -> edge.relation() != Relation.IMPORTS || !resolved.contains(edge.line()));
    }

    private Stream<Edge> facts(int file) {
        FileFacts facts = graph.snapshot().facts(file);
        String path = graph.snapshot().path(file);
        return Stream.of(
                        facts.imports().stream()
                                .map(each -> FoundEdge.toText(path, each.line(), Relation.IMPORTS, each.target())),
                        facts.configKeys().stream()
                                .map(each -> FoundEdge.toText(path, each.line(), Relation.CONFIGURES, each.key())),
                        facts.headings().stream()
                                .map(each -> FoundEdge.toText(path, each.line(), Relation.DOCUMENTS, each.title())))
                .flatMap(edges -> edges);
    }
}
