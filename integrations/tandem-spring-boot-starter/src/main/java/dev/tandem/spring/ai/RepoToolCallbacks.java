package dev.tandem.spring.ai;

import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.ExportedTool;
import dev.tandem.repograph.RepoGraph;
import java.util.List;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * The repo graph's queries as tools, named as in {@code repo_search}. None of them writes a file.
 *
 * <p>This is not a {@code ToolCallbackProvider}, because Spring AI's MCP server publishes every bean of that type, and
 * would publish the repository's source with it.
 */
public final class RepoToolCallbacks {
    private final List<ToolCallback> callbacks;

    private RepoToolCallbacks(List<ToolCallback> callbacks) {
        this.callbacks = callbacks;
    }

    public static RepoToolCallbacks of(RepoGraph graph) {
        return new RepoToolCallbacks(ExportedTool.readOnly(graph.tools()).stream()
                .<ToolCallback>map(Callback::new)
                .toList());
    }

    public List<ToolCallback> list() {
        return callbacks;
    }

    private record Callback(ExportedTool tool) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            ToolSpec spec = tool.spec();
            return new DefaultToolDefinition(spec.name(), spec.description(), spec.inputSchema());
        }

        @Override
        public String call(String arguments) {
            return tool.call(arguments).output();
        }
    }
}
