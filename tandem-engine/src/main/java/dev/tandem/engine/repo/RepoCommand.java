package dev.tandem.engine.repo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.support.ForwardingTool;
import dev.tandem.engine.support.Terminal;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that asks the repo graph one thing, and prints the answer for people or as its tool's JSON. */
abstract class RepoCommand implements Callable<Integer> {
    @Option(names = "--repo", paramLabel = "DIR", description = "The repository; by default the current directory.")
    private @Nullable Path repo;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private GraphOptions options = new GraphOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    /** Runs before the repository is read, so that a mistake is reported at once. */
    void prepare() throws IOException {}

    abstract void print(Path root, RepoOptions options, PrintWriter out);

    /** Fills in the arguments, and gives the name, of the tool that answers the same. */
    abstract String asTool(ObjectNode arguments);

    @Override
    public final Integer call() throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        prepare();
        Path root = repo == null ? Path.of(".") : repo;
        if (Files.isDirectory(root)) {
            root = root.toRealPath();
            noteIfInsideRepository(root);
        }
        if (json) {
            out.println(callTool(root).toPrettyString());
        } else {
            print(root, options.toOptions(root), out);
        }
        return 0;
    }

    private void note(String text) {
        new Terminal(spec).complain("Note: " + text);
    }

    private void noteIfInsideRepository(Path root) {
        Stream.iterate(root, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .filter(top -> !top.equals(root) && repo == null)
                .ifPresent(top -> note("Reading only this folder; --repo " + top + " reads the whole repository."));
    }

    private JsonNode callTool(Path root) throws InterruptedException, JsonProcessingException {
        ObjectMapper mapper = new ObjectMapper();
        ObjectNode arguments = mapper.createObjectNode();
        String name = asTool(arguments);
        ToolResult result = ForwardingTool.passOn(
                RepoGraph.toolsFor(root, options.toOptions(root)), name, ToolRequest.of(arguments.toString()));
        if (result.isError()) {
            throw new IllegalArgumentException(result.output());
        }
        JsonNode metadata = mapper.readTree(result.metadataJson());
        return metadata.withObjectProperty("structured").set("tree_state", metadata.path("tree_state"));
    }
}
