package dev.tandem.engine.run;

import dev.tandem.core.tool.Tool;
import dev.tandem.engine.support.ForwardingTool;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code repo.*} tools on a graph that is opened when first asked, so that a run which never asks never waits. */
final class LazyGraph implements AutoCloseable {

    private final Path root;
    private final RepoOptions options;
    private volatile @Nullable RepoGraph graph;

    LazyGraph(Path root, RepoOptions options) {
        this.root = root;
        this.options = options;
    }

    List<Tool> tools() {
        return ForwardingTool.forAll(
                RepoGraph.toolsFor(root, options),
                (name, request) -> ForwardingTool.passOn(open().tools(), name, request));
    }

    private synchronized RepoGraph open() {
        RepoGraph opened = graph == null ? RepoGraph.open(root, options) : graph;
        graph = opened;
        return opened;
    }

    @Override
    public void close() {
        Optional.ofNullable(graph).ifPresent(RepoGraph::close);
    }
}
