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
        ToolResult run(R arguments) throws Exception;
    }

    private static final ClassValue<String> SCHEMA_TEXTS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return JsonType.of(type.asSubclass(Record.class)).schema().toString();
        }
    };
    private static final ClassValue<ArgumentSchema> SCHEMAS = new ClassValue<>() {
        @Override
        protected ArgumentSchema computeValue(Class<?> type) {
            return ArgumentSchema.of(ToolSpec.of(type.getName(), "", SCHEMA_TEXTS.get(type)));
        }
    };

    private final ToolSpec spec;
    private final Class<R> type;
    private final Work<R> work;

    private RecordTool(ToolSpec spec, Class<R> type, Work<R> work) {
        this.spec = spec;
        this.type = type;
        this.work = work;
    }

    public static <R extends Record> RecordTool<R> of(String name, String description, Class<R> type, Work<R> work) {
        return new RecordTool<>(ToolSpec.of(name, description, SCHEMA_TEXTS.get(type)), type, work);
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
            return work.run(
                    type.cast(JsonType.of(type).reader().apply(SCHEMAS.get(type).check(request.argumentsJson()))));
        } catch (InterruptedException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            return ToolResult.error(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        } catch (Exception e) {
            return ToolResult.error("The tool '%s' failed: %s".formatted(spec.name(), e));
        }
    }
}
