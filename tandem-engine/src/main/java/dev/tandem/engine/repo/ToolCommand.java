package dev.tandem.engine.repo;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.support.ForwardingTool;
import dev.tandem.engine.support.TextInput;
import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "tool", description = "Calls one repo.* tool, and prints {output, metadata}.")
public final class ToolCommand implements Callable<Integer> {
    private static final String ROOT = "__workspace_root";

    @Option(
            names = "--json",
            required = true,
            paramLabel = "CALL",
            description = "{\"tool\": NAME, \"args\": {...}}; or @FILE; or - for standard input.")
    private String call = "";

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Accepted for the sake of scripts; these tools keep nothing there.")
    @SuppressWarnings("UnusedVariable")
    private @Nullable Path stateFolder;

    @Mixin
    private GraphOptions options = new GraphOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    private final ObjectMapper mapper = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode request = readCall();
        String name = request.path("tool").isTextual() ? request.path("tool").asText() : "";
        if (name.isBlank()) {
            throw new IllegalArgumentException("tool is required in input json");
        }
        request.fieldNames().forEachRemaining(key -> {
            if (!key.equals("tool") && !key.equals("args") && !key.startsWith("__")) {
                throw new IllegalArgumentException(
                        "--json has the unknown key \"" + key + "\"; expected tool and args");
            }
        });
        JsonNode arguments = request.hasNonNull("args") ? request.path("args") : mapper.createObjectNode();
        // Whoever runs this command is the host, so the workspace is theirs to name.
        Path workspace = Path.of(
                        arguments.path(ROOT).isTextual()
                                ? arguments.path(ROOT).asText().strip()
                                : "")
                .toAbsolutePath();
        if (arguments instanceof ObjectNode object) {
            object.remove(ROOT);
        }
        ToolResult result = ForwardingTool.passOn(
                RepoGraph.toolsFor(workspace, options.toOptions(workspace)),
                name,
                ToolRequest.of(arguments.toString()));
        ObjectNode answer = mapper.createObjectNode().put("output", result.output());
        answer.set("metadata", mapper.readTree(result.metadataJson()));
        spec.commandLine().getOut().println(answer.toPrettyString());
        if (result.isError()) {
            throw new IllegalArgumentException(result.output());
        }
        return 0;
    }

    private JsonNode readCall() throws IOException {
        String text = call.equals("-")
                ? TextInput.fromStandardInput()
                : call.startsWith("@") ? TextInput.fromFile(Path.of(call.substring(1))) : call;
        try {
            return mapper.readTree(text);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("--json is not valid JSON: " + e.getOriginalMessage(), e);
        }
    }
}
