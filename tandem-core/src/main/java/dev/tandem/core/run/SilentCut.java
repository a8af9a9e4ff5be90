package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.window.Payload;
import java.util.ArrayList;
import java.util.List;

/**
 * Recognises a server that drops the start of a long prompt and answers as if it had read it all.
 *
 * <p>A low count of input tokens proves nothing: tokenizers differ, and some servers leave cached tokens out. So a
 * suspicious count is checked with a second request, whose first message is longer. A server that drops the start gives
 * the same count again, and any other gives a different one.
 */
final class SilentCut {
    private static final int SMALLEST_WINDOW = 2048;

    /** A server keeps or reserves a few tokens when it cuts. */
    private static final int TOLERANCE = 2;

    private static final Part PADDING = TextPart.of("Answer with one word. ".repeat(8));

    /** The least that every API accepts. */
    private static final int PROBE_OUTPUT_TOKENS = 16;

    /** The share of our own count below which the server's is suspicious. Each false alarm lowers it. */
    private volatile double suspiciousShare = 0.5;

    /** Whether the server's count is far below ours, or is below ours and looks like the size of a window. */
    boolean isSuspected(Payload sent, long counted) {
        double share = (double) counted / sent.tokens().total();
        return counted + TOLERANCE >= SMALLEST_WINDOW && share < (isPowerOfTwo(counted) ? 1 : suspiciousShare);
    }

    private static boolean isPowerOfTwo(long counted) {
        return counted - Long.highestOneBit(counted + TOLERANCE) <= TOLERANCE;
    }

    static ModelRequest probe(ModelRequest sent) {
        List<Message> messages = new ArrayList<>(sent.messages());
        List<Part> parts = new ArrayList<>(messages.get(0).parts());
        parts.add(0, PADDING);
        messages.set(0, Message.of(messages.get(0).role(), parts));
        return sent.withMessages(messages).withMaxOutputTokens(PROBE_OUTPUT_TOKENS);
    }

    /** Throws an overflow if the server counted as many tokens in the probe as in the shorter request. */
    void check(Payload sent, long counted, long countedInProbe) {
        if (Math.abs(countedInProbe - counted) <= TOLERANCE) {
            throw ModelException.overflow(
                    ("The server read only %d tokens of the prompt, and dropped the rest."
                                    + " Give it a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH).")
                            .formatted(counted),
                    isPowerOfTwo(counted) ? Math.toIntExact(counted) : 0);
        }
        suspiciousShare =
                Math.min(suspiciousShare, 0.5 * counted / sent.tokens().total());
    }
}
