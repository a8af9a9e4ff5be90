package dev.tandem.context;

import dev.tandem.core.window.Payload;
import dev.tandem.core.window.TokenCounter;
import dev.tandem.core.window.Window;
import dev.tandem.core.window.WindowRequest;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps a conversation of any length within a model's window by leaving out its oldest part. Safe for many threads:
 * share one between sessions, since it remembers token counts.
 *
 * <p>A provider's prompt cache matches an exact prefix, so between two cuts a payload only grows at its end. A cut is
 * made when the payload would overflow, and frees enough room to put off the next one. The marker for what
 * was cut never changes, and the recap that follows it changes with the cut. Memories, which change with each request, sit just before the live one.
 *
 * <p>When room is short, it gives up these in order: old turns, the live request's older tool rounds, memories, the length
 * of the newest round, and the newest round itself. It always keeps the system prompt, the tools and the live request.
 */
public final class SlidingWindow implements Window {
    /** The share of the room that is in use just after a cut. Lower makes cuts rarer, and the window emptier. */
    private static final double DEFAULT_CUT_TO = 0.8;

    private static final int DEFAULT_MEMORY_TOKENS = 2000;

    private final Function<String, TokenCounter> counterForModel;
    private final double cutTo;
    private final int memoryTokens;
    private final Map<TokenCounter, PayloadBuilder> builders = new ConcurrentHashMap<>();

    /** A window for any model. It counts each request as {@link TokenCounters#forModel} does for the request's model. */
    public SlidingWindow() {
        this(TokenCounters::forModel, DEFAULT_CUT_TO, DEFAULT_MEMORY_TOKENS);
    }

    private SlidingWindow(Function<String, TokenCounter> counterForModel, double cutTo, int memoryTokens) {
        this.counterForModel = counterForModel;
        this.cutTo = cutTo;
        this.memoryTokens = memoryTokens;
    }

    /** A window that always counts with this model's tokenizer. */
    public static SlidingWindow forModel(String model) {
        return of(TokenCounters.forModel(model));
    }

    public static SlidingWindow of(TokenCounter counter) {
        Objects.requireNonNull(counter, "counter");
        return new SlidingWindow(model -> counter, DEFAULT_CUT_TO, DEFAULT_MEMORY_TOKENS);
    }

    /** A window whose cuts leave this share of the room in use, from 0 to 1. By default 0.8. */
    public SlidingWindow withCutTo(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The share to cut to must be from 0 to 1, not " + share);
        }
        return new SlidingWindow(counterForModel, share, memoryTokens);
    }

    /** A window that spends at most this on memories, and never more than a fifth of the room. By default 2,000. */
    public SlidingWindow withMemoryTokens(int tokens) {
        if (tokens < 0) {
            throw new IllegalArgumentException("The tokens for memories cannot be negative: " + tokens);
        }
        return new SlidingWindow(counterForModel, cutTo, tokens);
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalArgumentException if the history has no message from the user, or ends before the cut
     */
    @Override
    public Payload build(WindowRequest request) {
        return builders.computeIfAbsent(
                        counterForModel.apply(request.model().orElse("")),
                        counter -> new PayloadBuilder(new TokenWeigher(counter), cutTo, memoryTokens))
                .build(request);
    }
}
