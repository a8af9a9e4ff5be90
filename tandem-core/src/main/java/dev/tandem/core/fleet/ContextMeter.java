package dev.tandem.core.fleet;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.internal.store.Json;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The size of an agent's latest request against its model's window. Neither is ever guessed. */
public final class ContextMeter {
    static final ContextMeter UNKNOWN = new ContextMeter(0, 0);

    private final long used;
    private final long window;

    /** Zero stands for unknown. */
    private ContextMeter(long used, long window) {
        this.used = Math.max(0, used);
        this.window = Math.max(0, window);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static ContextMeter fromJson(JsonNode json) {
        return new ContextMeter(json.path("used").asLong(), json.path("window").asLong());
    }

    @JsonValue
    ObjectNode toJson() {
        ObjectNode json = Json.object();
        usedTokens().ifPresent(tokens -> json.put("used", tokens));
        windowTokens().ifPresent(tokens -> json.put("window", tokens));
        return json;
    }

    ContextMeter withUsed(long tokens) {
        return new ContextMeter(tokens, window);
    }

    ContextMeter withWindow(long tokens) {
        return new ContextMeter(used, tokens);
    }

    /** The input of the main agent's latest request, cached tokens included. */
    public OptionalLong usedTokens() {
        return used > 0 ? OptionalLong.of(used) : OptionalLong.empty();
    }

    public OptionalLong windowTokens() {
        return window > 0 ? OptionalLong.of(window) : OptionalLong.empty();
    }

    /** The share of the window that is used, where 1 is full. */
    public OptionalDouble fraction() {
        return used > 0 && window > 0 ? OptionalDouble.of((double) used / window) : OptionalDouble.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ContextMeter that && used == that.used && window == that.window;
    }

    @Override
    public int hashCode() {
        return Objects.hash(used, window);
    }

    /** Such as {@code 25% (50,000 of 200,000)}, {@code 50,000 of unknown} or {@code unknown}. */
    @Override
    public String toString() {
        if (used == 0) {
            return "unknown";
        }
        return window == 0
                ? String.format(Locale.ROOT, "%,d of unknown", used)
                : String.format(Locale.ROOT, "%.0f%% (%,d of %,d)", 100.0 * used / window, used, window);
    }
}
