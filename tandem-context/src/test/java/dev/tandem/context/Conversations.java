package dev.tandem.context;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.window.TokenCounter;
import java.time.Instant;
import java.util.Arrays;

/** Short ways to write conversations. */
final class Conversations {
    static final TokenCounter FOUR_CHARS = text -> (text.length() + 3) / 4;

    private Conversations() {}

    /** A text that starts with the label, and that {@link #FOUR_CHARS} counts as this many tokens. */
    static String text(String label, int tokens) {
        return (label + " " + "x".repeat(4 * tokens)).substring(0, 4 * tokens);
    }

    static Message call(String... ids) {
        return Message.assistant(
                Arrays.stream(ids).map(id -> ToolCallPart.of(id, "read", "{}")).toArray(ToolCallPart[]::new));
    }

    static Message result(String id, String output) {
        return Message.tool(ToolResultPart.of(id, output));
    }

    static Memory memory(String text) {
        return Memory.of("m", MemoryScope.project("p"), text, Instant.EPOCH);
    }
}
