package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.result.FoundEdge;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The edges of single nodes, in some relations. A test's use of a symbol outside the tests is also a test of it. */
record NodeEdges(Graph graph, Set<Relation> relations) {
    private static final Set<Relation> USES =
            Set.of(Relation.CALLS, Relation.REFERENCES, Relation.EXTENDS, Relation.TESTS);

    /** An edge, and the node at its other end; none if that is mere text. */
    record Step(Edge edge, Optional<Node> to, boolean inward) {}

    List<Step> from(Node node, Direction direction) {
        List<Step> steps = new ArrayList<>();
        if (direction != Direction.OUT) {
            inward(node).forEach(arc -> add(arc, true, steps));
        }
        if (direction != Direction.IN) {
            outward(node).forEach(arc -> add(arc, false, steps));
            if (node.isFile()) {
                texts(node.file())
                        .filter(edge -> relations.contains(edge.relation()))
                        .forEach(edge -> steps.add(new Step(edge, Optional.empty(), false)));
            }
        }
        return steps;
    }

    /** From the files that import, set or have a heading of exactly this text. */
    List<Step> toText(String text) {
        return Arrays.stream(graph.snapshot().filesWith(Terms.ofName(text)))
                .boxed()
                .flatMap(file -> facts(file)
                        .filter(edge -> edge.target().equals(text) && relations.contains(edge.relation()))
                        .map(edge -> new Step(edge, Optional.of(Node.ofFile(file)), true)))
                .toList();
    }

    private List<FileLink> inward(Node node) {
        int file = node.file();
        BitSet definitions = covered(node);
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
        BitSet definitions = covered(node);
        List<Definition> all = graph.snapshot().facts(file).definitions();
        List<FileLink> arcs = new ArrayList<>();
        definitions.stream()
                .filter(index -> node.isFile() || all.get(index).parent() == node.definition())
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

    /** The node's definition and all that it encloses. */
    private BitSet covered(Node node) {
        List<Definition> all = graph.snapshot().facts(node.file()).definitions();
        BitSet covered = new BitSet();
        for (int index = Math.max(0, node.definition()); index < all.size(); index++) {
            int parent = all.get(index).parent();
            covered.set(index, node.isFile() || index == node.definition() || (parent >= 0 && covered.get(parent)));
        }
        return covered;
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

    private void add(FileLink arc, boolean inward, List<Step> steps) {
        Link link = arc.link();
        if (relations.contains(link.relation())) {
            steps.add(step(arc, inward));
        }
        boolean exercises = link.relation() == Relation.CALLS || link.relation() == Relation.IMPORTS;
        if (!exercises
                || !relations.contains(Relation.TESTS)
                || !graph.snapshot().role(arc.file()).isTesting()
                || graph.snapshot().role(link.targetFile()).isTesting()) {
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
        steps.add(step(new FileLink(arc.file(), tests), inward));
    }

    private Step step(FileLink arc, boolean inward) {
        Link link = arc.link();
        Node other = inward ? new Node(arc.file(), link.from()) : new Node(link.targetFile(), link.target());
        Node to = link.relation() == Relation.IMPORTS ? Node.ofFile(other.file()) : other;
        return new Step(FoundEdge.of(graph.snapshot(), arc.file(), link), Optional.of(to), inward);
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
