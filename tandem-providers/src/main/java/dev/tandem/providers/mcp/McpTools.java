package dev.tandem.providers.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.ProviderException;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Turns an MCP server's tools into {@link Tool}s, which a run checks and judges as it does any other.
 *
 * <pre>{@code
 * Tandem.builder(model)
 *         .tools(McpTools.of("tracker", client))
 *         .policy(Policy.standard().allow("mcp__tracker__search"))
 * }</pre>
 *
 * <p>The host makes the client, on any transport, and closes it. No tool counts as read-only, since that would be the
 * server's own word: each call asks unless the policy allows it.
 */
@SuppressWarnings("exports") // Requiring the SDK transitively would make every modular host compile against it.
public final class McpTools {
    private static final System.Logger LOG = System.getLogger(McpTools.class.getName());
    private static final Pattern SERVER_NAME = Pattern.compile("[A-Za-z0-9]+([_-][A-Za-z0-9]+)*");
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final TypeReference<Map<String, Object>> ARGUMENTS = new TypeReference<>() {};

    private McpTools() {}

    /**
     * The tools that the server has now, each named {@code mcp__SERVER__TOOL}. It connects if it has not yet.
     *
     * @param server the host's name for it: letters and digits, with single hyphens or underscores between them
     * @throws ProviderException if the server cannot be reached
     */
    public static List<Tool> of(String server, McpSyncClient client) {
        if (!SERVER_NAME.matcher(server).matches()) {
            throw new IllegalArgumentException(
                    "An MCP server's name must be letters and digits, with single - or _ between them, not '%s'"
                            .formatted(server));
        }
        try {
            if (!client.isInitialized()) {
                client.initialize();
            }
            Map<String, Tool> tools = new LinkedHashMap<>();
            for (McpSchema.Tool tool : client.getServerCapabilities().tools() == null
                    ? List.<McpSchema.Tool>of()
                    : client.listTools().tools()) {
                if (tools.putIfAbsent(tool.name(), new Remote(server, client, tool.name(), spec(server, tool)))
                        != null) {
                    LOG.log(
                            System.Logger.Level.WARNING,
                            "The MCP server ''{0}'' lists ''{1}'' twice",
                            server,
                            tool.name());
                }
            }
            return List.copyOf(tools.values());
        } catch (RuntimeException e) {
            ProviderException fault = new ProviderException(
                    "Cannot list the tools of the MCP server '%s': %s".formatted(server, cause(e)));
            fault.addSuppressed(e);
            throw fault;
        }
    }

    private static ToolSpec spec(String server, McpSchema.Tool tool) {
        ObjectNode schema = MAPPER.valueToTree(Objects.requireNonNullElse(tool.inputSchema(), Map.of()));
        return ToolSpec.of(
                "mcp__" + server + "__" + tool.name(),
                Objects.requireNonNullElse(tool.description(), ""),
                schema.put("type", "object").toString());
    }

    private static String cause(Throwable fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return Objects.requireNonNullElse(root.getMessage(), root.toString());
    }

    private record Remote(String server, McpSyncClient client, String name, ToolSpec spec) implements Tool {
        @Override
        public ToolResult execute(ToolRequest request) throws InterruptedException {
            try {
                Map<String, Object> arguments = MAPPER.readValue(request.argumentsJson(), ARGUMENTS);
                return result(client.callTool(McpSchema.CallToolRequest.builder(name)
                        .arguments(arguments)
                        .build()));
            } catch (JsonProcessingException e) {
                return ToolResult.error("The arguments must be a JSON object: " + e.getOriginalMessage());
            } catch (RuntimeException e) {
                if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
                    throw new InterruptedException(spec.name() + " was cancelled");
                }
                return ToolResult.error("The MCP server '%s' failed: %s".formatted(server, cause(e)));
            }
        }

        private static ToolResult result(McpSchema.CallToolResult answer) {
            String text = Objects.requireNonNullElse(answer.content(), List.<McpSchema.Content>of()).stream()
                    .map(Remote::text)
                    .collect(Collectors.joining("\n"));
            ObjectNode metadata = MAPPER.createObjectNode();
            if (answer.structuredContent() != null) {
                metadata.set("structured", MAPPER.valueToTree(answer.structuredContent()));
                text = text.isEmpty() ? metadata.path("structured").toString() : text;
            }
            return (Boolean.TRUE.equals(answer.isError()) ? ToolResult.error(text) : ToolResult.of(text))
                    .withMetadata(metadata.toString());
        }

        /** A tool's result is text, so whatever else is only named. */
        private static String text(McpSchema.Content content) {
            if (content instanceof McpSchema.TextContent text) {
                return text.text();
            } else if (content instanceof McpSchema.ResourceLink link) {
                return "[%s: %s]".formatted(link.name(), link.uri());
            } else if (content instanceof McpSchema.EmbeddedResource embedded) {
                return embedded.resource() instanceof McpSchema.TextResourceContents resource
                        ? resource.text()
                        : "[binary resource left out: %s]"
                                .formatted(embedded.resource().uri());
            }
            return "[%s left out]".formatted(content.type());
        }
    }
}
