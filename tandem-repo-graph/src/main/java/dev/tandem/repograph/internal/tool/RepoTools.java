package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.repograph.internal.edit.BrokenUses;
import dev.tandem.repograph.internal.edit.Edit;
import dev.tandem.repograph.internal.edit.ParsedEdit;
import dev.tandem.repograph.internal.query.Queries;
import dev.tandem.repograph.internal.result.Summary;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.store.IndexStore;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * The {@code repo.*} tools of one workspace.
 *
 * @param graph the open graph of the workspace's root, if the host keeps one
 * @param opener opens any other repository in the workspace, for one call
 * @param parser parses one edit when no graph is open, since most edits need no index
 */
public record RepoTools(
        Workspace workspace,
        Optional<Queries> graph,
        Function<Path, Queries> opener,
        Function<Edit, ParsedEdit> parser) {
    public List<Tool> all() {
        return Arrays.stream(Operation.values())
                .<Tool>map(operation -> new RepoTool(this, operation))
                .toList();
    }

    private ToolResult call(Operation operation, ToolRequest request) {
        Arguments arguments = new Arguments(operation, request.argumentsJson());
        RepoLocator locator = new RepoLocator(workspace, arguments);
        Optional<Path> root = locator.repository();
        if (root.isEmpty()) {
            return locator.refusal();
        }
        return arguments
                .edit()
                .map(edit -> check(edit, arguments, root.get()))
                .orElseGet(() ->
                        inGraph(root.get(), queries -> answer(operation, request, arguments, root.get(), queries)));
    }

    private <T> T inGraph(Path root, Function<Queries, T> work) {
        if (graph.isPresent() && root.equals(workspace.root())) {
            return work.apply(graph.get());
        }
        try (Queries opened = opener.apply(root)) {
            return work.apply(opened);
        }
    }

    /** One line for each thing that the edit broke. */
    private ToolResult check(Edit given, Arguments arguments, Path root) {
        RelativePaths paths = new RelativePaths(Workspace.at(root));
        Edit edit = new Edit(paths.clean(given.path()), given.before(), given.after());
        ParsedEdit parsed = graph.map(open -> ParsedEdit.of(edit, open.tracker().languages()))
                .orElseGet(() -> parser.apply(edit));
        if (parsed.removed().isEmpty()) {
            return ToolResult.of(parsed.syntaxError().orElse(""));
        }
        Scope scope = new ReadScope(Operation.IMPACT, arguments, paths).scope();
        List<String> broken = inGraph(root, queries -> BrokenUses.of(edit, parsed.removed(), queries.tracker(), scope));
        return ToolResult.of(String.join("\n", broken));
    }

    private ToolResult answer(
            Operation operation, ToolRequest request, Arguments arguments, Path root, Queries queries) {
        ReadScope readScope = new ReadScope(operation, arguments, new RelativePaths(Workspace.at(root)));
        Lookups lookups = new Lookups(queries, arguments, readScope);
        Answer answer = switch (operation) {
            case CONTEXT_BUNDLE -> BundleAnswer.of(queries, arguments, readScope);
            case SEARCH -> lookups.search();
            case SYMBOL -> lookups.symbol();
            case SOURCE -> lookups.source();
            case OUTLINE -> lookups.outline();
            case PATH -> lookups.path();
            case NEIGHBORS -> lookups.neighbors();
            case IMPACT -> lookups.impact();
            case TEST_TARGETS -> lookups.testTargets();
            case INDEX, UPDATE_CHANGED_FILES -> IndexAnswer.of(operation, refresh(operation, queries), root, arguments);
        };
        ObjectNode metadata = ItemJson.object()
                .put("tool", operation.toolName())
                .put("repo_root", FileNames.text(root))
                .put("store_path", FileNames.text(root.resolve(IndexStore.MANIFEST)))
                .put(
                        "index_source",
                        queries.tracker()
                                .loadError()
                                .map(error -> "ephemeral_scan_after_load_error:" + error)
                                .orElse("stored"));
        metadata.set("tree_state", ItemJson.state(answer.state()));
        metadata.setAll(answer.metadata());
        if (operation.isQuery()) {
            metadata.set("graph_query", readScope.report());
        }
        // Programs on the wire parse the output of the original tools. A model is better served by lines.
        boolean inLines =
                !operation.isOriginal() || request.runId().isPresent() || arguments.has(Parameter.BUDGET_CHARS);
        return ToolResult.of(inLines ? answer.metadata().path(Answer.TEXT).asText(answer.output()) : answer.output())
                .withMetadata(metadata.set("structured", answer.payload()).toString());
    }

    /** With no graph kept open, the tree has just been read, and only a stored index makes an update last. */
    private Summary refresh(Operation operation, Queries queries) {
        if (graph.isEmpty()) {
            return queries.tracker().storeAsIs();
        }
        return operation == Operation.INDEX
                ? queries.tracker().store()
                : queries.tracker().refresh();
    }

    private record RepoTool(RepoTools tools, Operation operation) implements Tool {
        @Override
        public ToolSpec spec() {
            return operation.spec();
        }

        @Override
        public ToolResult execute(ToolRequest request) throws InterruptedException {
            try {
                return tools.call(operation, request);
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
