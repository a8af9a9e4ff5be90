package dev.tandem.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.TokenCounter;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Optional;

/**
 * Weighs the pieces of a payload in tokens, and remembers the weights.
 *
 * <p>It has two caches. One holds parts by identity, for as long as their owner keeps them, which makes a turn cheap.
 * The other holds texts by digest, so that a conversation read again from a store is not tokenized again. Neither
 * keeps a conversation in memory.
 */
final class TokenWeigher {
    /** What the APIs wrap around a message, a call, a result, a tool's definition and a whole request, rounded up. */
    static final int MESSAGE_FRAME = 4;

    private static final int CALL_FRAME = 8;
    private static final int RESULT_FRAME = 6;
    private static final int TOOL_FRAME = 12;
    private static final int REQUEST_FRAME = 8;

    /** Reasoning's data is base64 of the hidden reasoning, which the provider charges for. */
    private static final int REASONING_DATA_PER_TOKEN = 3;

    private static final int REMEMBERED_TEXTS = 100_000;

    private final TokenCounter counter;
    private final Cache<Digest, Integer> texts = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(REMEMBERED_TEXTS)
            .build();
    private final Cache<ToolSpec, Integer> tools = byIdentity();
    private final Cache<Part, Weight> parts = byIdentity();

    private record Digest(long high, long low) {}

    /** {@code repaired} is empty for a part that needs no repair: a value that held its own weak key would never be collected. */
    private record Weight(Optional<Part> repaired, int tokens) {}

    TokenWeigher(TokenCounter counter) {
        this.counter = counter;
    }

    static <K, V> Cache<K, V> byIdentity() {
        return Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();
    }

    int text(String text) {
        return text.isEmpty() ? 0 : texts.get(digest(text), unused -> count(text));
    }

    private int count(String text) {
        int tokens = counter.count(text);
        if (tokens < 0) {
            throw new IllegalStateException(counter.getClass().getName() + " counted " + tokens + " tokens");
        }
        return tokens;
    }

    private static Digest digest(String text) {
        try {
            ByteBuffer bytes =
                    ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
            return new Digest(bytes.getLong(), bytes.getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    long system(String prompt) {
        return (long) REQUEST_FRAME + text(prompt);
    }

    int tool(ToolSpec tool) {
        return tools.get(tool, it -> TOOL_FRAME + text(it.name()) + text(it.description()) + text(it.inputSchema()));
    }

    /** The part as it can be sent, with its weight. */
    WeighedPart weigh(Part part) {
        Weight weight = parts.get(part, it -> {
            Part repaired = repair(it);
            return new Weight(repaired.equals(it) ? Optional.empty() : Optional.of(repaired), tokens(repaired));
        });
        return new WeighedPart(weight.repaired().orElse(part), weight.tokens());
    }

    private static Part repair(Part part) {
        if (part instanceof TextPart text) {
            return TextPart.of(Texts.wellFormed(text.text()));
        }
        if (part instanceof ToolCallPart call) {
            return ToolCallPart.of(call.id(), call.name(), Texts.wellFormed(call.argumentsJson()));
        }
        return part instanceof ToolResultPart result ? result.withOutput(Texts.wellFormed(result.output())) : part;
    }

    private int tokens(Part part) {
        long tokens;
        if (part instanceof TextPart text) {
            tokens = text(text.text());
        } else if (part instanceof ToolCallPart call) {
            tokens = (long) CALL_FRAME + text(call.id()) + text(call.name()) + text(call.argumentsJson());
        } else if (part instanceof ToolResultPart result) {
            tokens = (long) RESULT_FRAME + text(result.callId()) + text(result.output());
        } else if (part instanceof ReasoningPart reasoning) {
            tokens = (long) text(reasoning.text()) + reasoning.data().length() / REASONING_DATA_PER_TOKEN;
        } else {
            tokens = ImageTokens.estimate(((ImagePart) part).bytes());
        }
        return (int) Math.min(tokens, Integer.MAX_VALUE);
    }
}
