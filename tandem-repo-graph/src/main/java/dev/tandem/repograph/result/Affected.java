package dev.tandem.repograph.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

public record Affected(String path, int line, Relation relation, String reason, Confidence confidence, List<Edge> chain)
        implements AffectedFile {

    /** The file that a chain of edges starts in. It is as sure as its weakest edge. */
    public static Affected through(List<Edge> chain) {
        Edge first = chain.get(0);
        return new Affected(
                first.source(),
                first.line(),
                first.relation(),
                chain.stream().map(FoundEdge::describe).collect(Collectors.joining("; ")),
                chain.stream()
                        .map(Edge::confidence)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                List.copyOf(chain));
    }
}
