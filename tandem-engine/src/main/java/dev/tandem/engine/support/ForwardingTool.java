package dev.tandem.engine.support;

import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Locale;

/** A tool that is described as another is, and whose calls go to a handler, which decides when and how the real one runs. */
public record ForwardingTool(ToolSpec spec, Handler handler) implements Tool {
    /** Answers for several tools, by their names. */
    @FunctionalInterface
    public interface Handler {
        ToolResult call(String name, ToolRequest request) throws InterruptedException;
    }

    public static List<Tool> forAll(List<Tool> tools, Handler handler) {
        return tools.stream()
                .<Tool>map(tool -> new ForwardingTool(tool.spec(), handler))
                .toList();
    }

    /** Passes a call on to the tool of that name, which is read in any case and with {@code -} for {@code _}. */
    public static ToolResult passOn(List<Tool> tools, String name, ToolRequest request) throws InterruptedException {

        String wanted = name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        List<String> names = tools.stream().map(tool -> tool.spec().name()).toList();
        if (!names.contains(wanted)) {
            throw new IllegalArgumentException(
                    "Unknown tool: %s; expected one of %s".formatted(name, String.join(", ", names)));
        }
        return tools.get(names.indexOf(wanted)).execute(request);
    }

    @Override
    public ToolResult execute(ToolRequest request) throws InterruptedException {
        return handler.call(spec.name(), request);
    }
}
