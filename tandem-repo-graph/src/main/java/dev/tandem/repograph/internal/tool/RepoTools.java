package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.internal.live.Tracker;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.store.IndexStore;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** The {@code repo.*} tools of one workspace. */
public final class RepoTools {
    /** A graph, with what only its tools may ask of it, and what the two tools that change it do. */
    public record Opened(
            RepoGraph graph, Tracker tracker, Supplier<IndexSummary> update, Supplier<IndexSummary> index) {}

    private final Workspace workspace;
    private final Function<Path, Opened> opener;

    private RepoTools(Workspace workspace, Function<Path, Opened> opener) {
        this.workspace = workspace;
        this.opener = opener;
    }

    /** {@code opener} is asked on every call. One that opens a folder anew thereby takes in its changes. */
    public static List<Tool> in(Workspace workspace, Function<Path, Opened> opener) {
        RepoTools tools = new RepoTools(workspace, opener);
        return Arrays.stream(Operation.values())
                .<Tool>map(operation -> new RepoTool(tools, operation))
                .toList();
    }

    private ToolResult call(Operation operation, Arguments arguments) {
        RepoLocator sandbox = new RepoLocator(workspace, arguments);
        Optional<Path> root = sandbox.repository();
        if (root.isEmpty()) {
            return sandbox.refusal();
        }
        ReadScope envelope = new ReadScope(operation, arguments, new RelativePaths(Workspace.at(root.get())));
        Opened opened = opener.apply(root.get());
        Lookups lookups = new Lookups(opened.graph(), arguments, envelope);
        Answer answer = switch (operation) {
            case CONTEXT_BUNDLE -> BundleAnswer.of(opened.graph(), arguments, envelope);
            case SEARCH -> lookups.search();
            case SYMBOL -> lookups.symbol();
            case NEIGHBORS -> lookups.neighbors();
            case IMPACT -> lookups.impact();
            case TEST_TARGETS -> lookups.testTargets();
            case INDEX, UPDATE_CHANGED_FILES -> IndexAnswer.of(operation, opened, arguments);
        };
        ObjectNode metadata = Shapes.object()
                .put("tool", operation.toolName())
                .put("repo_root", FileNames.text(root.get()))
                .put("store_path", FileNames.text(root.get().resolve(IndexStore.MANIFEST)))
                .put(
                        "index_source",
                        opened.tracker()
                                .loadError()
                                .map(error -> "ephemeral_scan_after_load_error:" + error)
                                .orElse("stored"));
        metadata.set("tree_state", Shapes.state(answer.state()));
        metadata.setAll(answer.metadata());
        if (operation.isQuery()) {
            metadata.set("graph_query", envelope.report());
        }
        return ToolResult.of(answer.output())
                .withMetadata(metadata.set("structured", answer.payload()).toString());
    }

    private record RepoTool(RepoTools tools, Operation operation) implements Tool {
        @Override
        public ToolSpec spec() {
            return operation.spec();
        }

        @Override
        public ToolResult execute(ToolRequest request) throws InterruptedException {
            try {
                return tools.call(operation, new Arguments(operation, request.argumentsJson()));
            } catch (CancellationException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException(operation.toolName() + " was cancelled");
                }
                throw e;
            } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
                return ToolResult.error(String.valueOf(e.getMessage()));
            }
        }
    }
}
