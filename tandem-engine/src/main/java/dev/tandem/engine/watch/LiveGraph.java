package dev.tandem.engine.watch;

import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.support.ForwardingTool;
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

/** A repo graph that opens in the background and then follows its files, for a process that stays up. */
public final class LiveGraph implements AutoCloseable {
    private static final Duration CLOSE_TIME = Duration.ofSeconds(5);

    private record Opened(Watcher watcher, List<Tool> tools) {}

    private final Path root;
    private final List<Tool> tools;
    private final CompletableFuture<Opened> opened = new CompletableFuture<>();
    private final Thread thread;

    private LiveGraph(Path root, RepoOptions options, Consumer<String> warn) {
        this.tools = ForwardingTool.forAll(RepoGraph.toolsFor(root, options), this::call);
        this.root = realPath(root);
        this.thread = new Thread(() -> follow(options, warn), "tandem-watch");
    }

    /**
     * Returns at once.
     *
     * @throws IllegalArgumentException if there is no such folder
     */
    public static LiveGraph open(Path root, RepoOptions options, Consumer<String> warn) {
        LiveGraph graph = new LiveGraph(root, options, warn);
        graph.thread.setDaemon(true);
        graph.thread.start();
        return graph;
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + folder, e);
        }
    }

    private void follow(RepoOptions options, Consumer<String> warn) {
        try (RepoGraph graph = RepoGraph.open(root, options);
                Watcher watcher = new Watcher(graph, warn)) {
            opened.complete(new Opened(watcher, graph.tools()));
            watcher.follow();
        } catch (InterruptedException | CancellationException closed) {
            opened.completeExceptionally(new IllegalStateException("the engine is stopping"));
        } catch (IOException | RuntimeException | Error e) {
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

    /** The {@code repo.*} tools. A call waits for the graph to open, and for the changes that were reported before it. */
    public List<Tool> tools() {
        return tools;
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(CLOSE_TIME.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ToolResult call(String name, ToolRequest request) throws InterruptedException {
        try {
            Opened graph = opened.get();
            graph.watcher().catchUp();
            return ForwardingTool.passOn(graph.tools(), name, request);
        } catch (ExecutionException e) {
            return ToolResult.error("The repo graph of %s could not be opened: %s".formatted(root, e.getCause()));
        }
    }
}
