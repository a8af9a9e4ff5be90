package dev.tandem.core.tool.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.ToolSpec;
import java.nio.file.Path;
import java.util.Optional;

/** Reads records from the JSON that a model writes. */
public final class RecordJson {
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

    private RecordJson() {}

    /**
     * The record's JSON Schema.
     *
     * @throws IllegalArgumentException if a component has a type that JSON cannot carry
     */
    public static String schema(Class<? extends Record> type) {
        return SCHEMA_TEXTS.get(type);
    }

    /**
     * Checks the JSON and makes the record. With a workspace, each {@code Path} is resolved and must lie inside it.
     *
     * @throws IllegalArgumentException saying what to correct
     */
    public static <R extends Record> R read(Class<R> type, String json, Optional<Path> workspace) {
        ObjectNode checked = SCHEMAS.get(type).check(json);
        JsonType.Paths paths =
                text -> workspace.map(root -> Workspace.at(root).confine(text)).orElseGet(() -> Path.of(text));
        return type.cast(JsonType.of(type).reader().apply(checked, paths));
    }
}
