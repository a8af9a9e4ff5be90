package dev.tandem.providers;

import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.internal.http.WireNames;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A Tandem tool for another library's tool loop, under a name that every model API allows. */
public final class ExportedTool {
    private final Tool tool;
    private final ToolSpec spec;

    private ExportedTool(Tool tool, String name) {
        this.tool = tool;
        this.spec = ToolSpec.of(name, tool.spec().description(), tool.spec().inputSchema())
                .asReadOnly();
    }

    /** Those of the tools that change nothing. The others are left out, since no Tandem policy would check them. */
    public static List<ExportedTool> readOnly(List<? extends Tool> tools) {
        WireNames names = new WireNames(tools.stream().map(Tool::spec).toList());
        return tools.stream()
                .filter(tool -> tool.spec().isReadOnly())
                .map(tool -> new ExportedTool(tool, names.wire(tool.spec().name())))
                .toList();
    }

    public ToolSpec spec() {
        return spec;
    }

    /**
     * Runs one call. Absent arguments count as an empty object, and wrong ones give an error result.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public ToolResult call(@Nullable String argumentsJson) {
        try {
            return tool.execute(
                    ToolRequest.of(argumentsJson == null || argumentsJson.isBlank() ? "{}" : argumentsJson));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(spec.name() + " was interrupted");
        }
    }
}
