package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.render.EdgeText;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The file that a chain of edges starts in. Most are cut by a limit, so none is put into words until asked. */
public record ChainedFile(List<Edge> chain) implements AffectedFile {
    @Override
    public String path() {
        return chain.get(0).source();
    }

    @Override
    public int line() {
        return chain.get(0).line();
    }

    @Override
    public Relation relation() {
        return chain.get(0).relation();
    }

    @Override
    public String reason() {
        return chain.stream().map(EdgeText::sentence).collect(Collectors.joining("; "));
    }

    /** That of the weakest edge. */
    @Override
    public Confidence confidence() {
        return chain.stream()
                .map(Edge::confidence)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }
}
