package dev.tandem.repograph.internal.query;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.gaps.Mentions;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.graph.ImplicitCalls;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.result.LimitedList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what a list of neighbours may be missing. */
record NeighborCaveats(Workspace workspace, Graph graph, Neighborhood.Walk walk, Gaps gaps) {
    /** An annotation, decorator, attribute or {@code override} before a declaration. */
    private static final Pattern MARKER = Pattern.compile("(?m)^\\s*(?:\\w+ )*?(@[\\w.]+|#?\\[[\\w:]+|override\\b)");

    /** {@code path} is the node read as a path, and {@code written} as it was given. */
    Caveats of(String written, Optional<String> path, List<Node> starts, LimitedList<Neighbor> found) {
        Snapshot snapshot = graph.snapshot();
        if (found.items().isEmpty()
                && found.outsideScope() == 0
                && starts.isEmpty()
                && !Neighborhood.knowsText(graph, written)) {
            explainUnknown(written, path.filter(walk.scope()::covers));
        }
        gaps.unread(snapshot::hasKnownFormat);
        List<String> candidates = starts.isEmpty() || starts.get(0).isFile()
                ? List.of()
                : new Subjects(workspace, graph, walk.scope()).candidates(written);
        if (candidates.size() > 1) {
            gaps.list("The name fits several symbols, and their edges are mixed: ", candidates.stream());
        }
        Mentions mentions = new Mentions(graph, walk.scope());
        // Only an edge that leads to the node can hide in another file.
        if (walk.direction() != Direction.OUT && !walk.relation().equals(Optional.of(Relation.DEFINES))) {
            if (starts.isEmpty()) {
                mentions.ofText(written);
            } else if (starts.get(0).isFile()) {
                mentions.ofFiles(
                        starts.stream()
                                .map(start -> snapshot.path(start.file()))
                                .toList(),
                        Set.of());
            } else {
                ofSymbol(starts, found, mentions);
            }
        } else {
            gaps.notParsed(starts.stream()
                    .filter(Node::isFile)
                    .map(start -> snapshot.path(start.file()))
                    .filter(file -> !snapshot.isParsed(snapshot.file(file))));
        }
        return gaps.with(mentions);
    }

    private void explainUnknown(String written, Optional<String> path) {
        if (path.filter(graph.snapshot().paths()::hasFileAtOrBelow).isPresent()) {
            gaps.add(written + " is a folder; name a file or a symbol.");
        } else if (path.flatMap(workspace::stat).isPresent()) {
            gaps.notIndexed(List.of(path.get()));
        } else {
            gaps.noSuchName("file or symbol", Node.dotted(written), true);
        }
    }

    /** A symbol that nothing seems to use looks safe to delete, so that answer is checked hardest. */
    private void ofSymbol(List<Node> starts, LimitedList<Neighbor> found, Mentions mentions) {
        boolean asksForUses = walk.relation()
                .map(Set.of(Relation.CALLS, Relation.REFERENCES)::contains)
                .orElse(true);
        boolean seemsUnused = asksForUses
                && found.outsideScope() == 0
                && found.items().stream()
                        .allMatch(each -> each.edge().relation() == Relation.DEFINES
                                || each.edge().targetSymbol().equals(Optional.of(each.node())));
        starts.stream()
                .filter(start -> walk.scope().covers(graph.snapshot().path(start.file())))
                .findFirst()
                .ifPresent(start -> {
                    mentions.ofSymbol(
                            start.in(graph.snapshot()).qualifiedName(),
                            starts.stream()
                                    .map(each -> graph.snapshot().path(each.file()))
                                    .toList(),
                            seemsUnused);
                    if (start.in(graph.snapshot()).kind() == SymbolKind.ROUTE) {
                        gaps.add(
                                "Clients outside the repository, and code that computes its paths, may request it too.");
                    } else if (asksForUses && new ImplicitCalls(graph, start.file()).mayReach(start.definition())) {
                        gaps.add(
                                "The language or a library may call it without its name; only some such calls have an edge.");
                    } else if (seemsUnused) {
                        marker(start)
                                .ifPresent(marker -> gaps.add(
                                        "It is marked %s, so a framework or library may use it.".formatted(marker)));
                    }
                });
    }

    private Optional<String> marker(Node symbol) {
        Definition definition = symbol.in(graph.snapshot());
        return graph.snapshot()
                .lines(symbol.file())
                .flatMap(text -> MARKER.matcher(text.quote(definition.startLine(), definition.line()))
                        .results()
                        .findFirst())
                .map(match -> match.group(1) + (match.group(1).contains("[") ? "]" : ""));
    }
}
