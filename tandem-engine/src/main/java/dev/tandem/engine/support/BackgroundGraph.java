package dev.tandem.engine.support;

import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** A repo graph that opens in the background, so that a server can listen at once, or only when a tool is first called. */
public final class BackgroundGraph implements AutoCloseable {
    private static final Duration CLOSE_TIME = Duration.ofSeconds(5);

    private final Path root;
    private final List<Tool> tools;
    private final CompletableFuture<RepoGraph> opened = new CompletableFuture<>();
    private final Thread thread;

    private BackgroundGraph(Path root, RepoOptions options, Consumer<String> warn) {
        this.tools = ForwardingTool.forAll(RepoGraph.toolsFor(root, options), this::call);
        this.root = realPath(root);
        this.thread = new Thread(() -> read(options, warn), "tandem-open");
    }

    /**
     * Returns at once.
     *
     * @throws IllegalArgumentException if there is no such folder
     */
    public static BackgroundGraph open(Path root, RepoOptions options, Consumer<String> warn) {
        BackgroundGraph graph = onDemand(root, options, warn);
        graph.start();
        return graph;
    }

    /** Like {@link #open}, but a run that never calls a tool reads nothing. */
    public static BackgroundGraph onDemand(Path root, RepoOptions options, Consumer<String> warn) {
        return new BackgroundGraph(root, options, warn);
    }

    private synchronized void start() {
        if (thread.getState() == Thread.State.NEW) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + folder, e);
        }
    }

    private void read(RepoOptions options, Consumer<String> warn) {
        try {
            opened.complete(RepoGraph.open(root, options));
        } catch (CancellationException closed) {
            opened.completeExceptionally(new IllegalStateException("the engine is stopping"));
        } catch (RuntimeException | Error e) {
            warn.accept("The repo graph of %s failed: %s".formatted(root, e));
            opened.completeExceptionally(e);
        }
    }

    /** Absolute, with links resolved. */
    public Path root() {
        return root;
    }

    public boolean isReady() {
        return opened.isDone() && !opened.isCompletedExceptionally();
    }

    /** The {@code repo.*} tools. A call waits for the graph to open. */
    public List<Tool> tools() {
        return tools;
    }

    @Override
    public void close() {
        thread.interrupt();
        var unused = opened.thenAccept(RepoGraph::close);
        try {
            thread.join(CLOSE_TIME.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ToolResult call(String name, ToolRequest request) throws InterruptedException {
        start();
        try {
            return ForwardingTool.passOn(opened.get().tools(), name, request);
        } catch (ExecutionException e) {
            return ToolResult.error("The repo graph of %s could not be opened: %s".formatted(root, e.getCause()));
        }
    }
}
