package dev.tandem.core.tool.internal;

import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import java.util.Objects;

/** A tool whose arguments are a record. */
public final class RecordTool<R extends Record> implements Tool {
    /** The tool's work. The message of an {@link IllegalArgumentException} is its error result. */
    @FunctionalInterface
    public interface Work<R> {
        ToolResult run(R arguments, ToolRequest request) throws Exception;
    }

    private final ToolSpec spec;
    private final Class<R> type;
    private final Work<R> work;

    private RecordTool(ToolSpec spec, Class<R> type, Work<R> work) {
        this.spec = spec;
        this.type = type;
        this.work = work;
    }

    public static <R extends Record> RecordTool<R> of(String name, String description, Class<R> type, Work<R> work) {
        return new RecordTool<>(ToolSpec.of(name, description, RecordJson.schema(type)), type, work);
    }

    public RecordTool<R> readOnly() {
        return new RecordTool<>(spec.asReadOnly(), type, work);
    }

    @Override
    public ToolSpec spec() {
        return spec;
    }

    @Override
    public ToolResult execute(ToolRequest request) throws InterruptedException {
        try {
            return work.run(RecordJson.read(type, request.argumentsJson(), request.workspace()), request);
        } catch (InterruptedException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            return ToolResult.error(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        } catch (Exception e) {
            return ToolResult.error("The tool '%s' failed: %s".formatted(spec.name(), e));
        }
    }
}
