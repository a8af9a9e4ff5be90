package dev.tandem.engine.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The repo tools as an MCP server. */
final class RepoServer {
    private static final String INSTRUCTIONS = """
            These tools know this repository's files, symbols, calls, imports, tests and history, and follow edits by \
            themselves. Begin any task or bug report with repo_context_bundle, before grep or glob. Use repo_outline for a \
            map of the repository or of a file, repo_symbol to find a definition, repo_source to read it, repo_neighbors for \
            its callers, and repo_path for how one symbol reaches another. After editing, ask repo_test_targets what to run. \
            An empty answer says whether it is sure. Answers are evidence: read a file before you change it.""";

    /** Claude Code hides a server's tools until the model searches for them, which is too late for the first one. */
    private static final Map<String, Object> ALWAYS_LOAD = Map.of("anthropic/alwaysLoad", true);

    private static final String BUNDLE = "repo.context_bundle";

    /** Up to here a larger bundle is much more often enough, and an MCP client's model has the room. */
    private static final int BUNDLE_CHARS = 16_000;

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(MAPPER);

    private RepoServer() {}

    /** Returns when the input has ended, and every request has its answer. */
    static void serve(List<Tool> tools, String version, InputStream in, OutputStream out)
            throws IOException, InterruptedException {
        LineTransport transport = new LineTransport(JSON, out);
        McpSyncServer server = McpServer.sync(transport)
                .serverInfo("tandem", version)
                .instructions(INSTRUCTIONS)
                .jsonMapper(JSON)
                .jsonSchemaValidator(new DefaultJsonSchemaValidator(MAPPER))
                // The tools check their own arguments, and say how to mend them.
                .validateToolInputs(false)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .tools(tools.stream().map(RepoServer::offer).toList())
                .build();
        try {
            transport.serve(in);
        } finally {
            server.close();
        }
    }

    /** Model APIs allow no dot in a tool's name. */
    static String name(String toolName) {
        return toolName.replace('.', '_');
    }

    private static SyncToolSpecification offer(Tool tool) {
        ToolSpec spec = tool.spec();
        McpSchema.Tool offered = McpSchema.Tool.builder(name(spec.name()), JSON, spec.inputSchema())
                .description(spec.description())
                .meta(spec.name().equals(BUNDLE) ? ALWAYS_LOAD : Map.of())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(spec.isReadOnly())
                        .destructiveHint(false)
                        .idempotentHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
        return new SyncToolSpecification(offered, (exchange, request) -> call(tool, request));
    }

    private static McpSchema.CallToolResult call(Tool tool, McpSchema.CallToolRequest request) {
        try {
            ToolResult result = tool.execute(ToolRequest.of(MAPPER.writeValueAsString(arguments(tool, request))));
            return result.isError()
                    ? answer(result.output(), true)
                    : answer(AnswerLines.of(result.output(), MAPPER.readTree(result.metadataJson())), false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return answer("The call was cancelled", true);
        } catch (JsonProcessingException e) {
            return answer(e.getOriginalMessage(), true);
        }
    }

    private static Map<String, Object> arguments(Tool tool, McpSchema.CallToolRequest request) {
        Map<String, Object> arguments = new LinkedHashMap<>(Objects.requireNonNullElse(request.arguments(), Map.of()));
        if (tool.spec().name().equals(BUNDLE)) {
            arguments.putIfAbsent("budget_chars", BUNDLE_CHARS);
        }
        return arguments;
    }

    private static McpSchema.CallToolResult answer(String text, boolean failed) {
        return McpSchema.CallToolResult.builder()
                .addTextContent(text)
                .isError(failed)
                .build();
    }
}
