package dev.tandem.context;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.TokenAccount;
import dev.tandem.core.window.TokenCounter;
import dev.tandem.core.window.Window;
import dev.tandem.core.window.WindowRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Keeps a conversation of any length within a model's window by leaving out its oldest part. Safe for many threads:
 * share one between sessions, since it remembers token counts.
 *
 * <p>A provider's prompt cache matches an exact prefix, so between two cuts a payload only grows at its end. A cut is
 * made when the payload would overflow, and goes deep, to make the next one distant. The marker that stands for what
 * was cut never changes. Memories, which change with each request, sit just before the live one.
 *
 * <p>When room is short, these give way in turn: old turns, the live request's older tool rounds, memories, the length
 * of the newest round, and the newest round itself. The system prompt, the tools and the live request never do.
 */
public final class SlidingWindow implements Window {
    /** The text of the user message that opens a payload if, and only if, part of the conversation is left out. */
    static final String OMISSION_MARKER = "[Earlier messages were omitted to fit the context window.]";

    private static final Message MARKER = Message.user(OMISSION_MARKER);

    /** The share of the room that is in use just after a cut. Lower makes cuts rarer, and the window emptier. */
    private static final double DEFAULT_CUT_TO = 0.8;

    private static final int DEFAULT_MEMORY_TOKENS = 2000;

    /** The most of the room that memories may take, and that one round's results may take. */
    private static final double MEMORY_SHARE = 0.2;

    private static final double RESULT_SHARE = 0.5;

    private final TokenWeigher scale;
    private final Blocks blocks;
    private final double cutTo;
    private final int memoryTokens;

    /** A window for any model, which counts {@linkplain TokenCounters#cautious cautiously}. */
    public SlidingWindow() {
        this(new TokenWeigher(TokenCounters.cautious()), DEFAULT_CUT_TO, DEFAULT_MEMORY_TOKENS);
    }

    private SlidingWindow(TokenWeigher scale, double cutTo, int memoryTokens) {
        this.scale = scale;
        this.blocks = new Blocks(scale);
        this.cutTo = cutTo;
        this.memoryTokens = memoryTokens;
    }

    /** A window that counts as {@link TokenCounters#forModel} does. */
    public static SlidingWindow forModel(String model) {
        return of(TokenCounters.forModel(model));
    }

    public static SlidingWindow of(TokenCounter counter) {
        return new SlidingWindow(
                new TokenWeigher(Objects.requireNonNull(counter, "counter")), DEFAULT_CUT_TO, DEFAULT_MEMORY_TOKENS);
    }

    /** A window whose cuts leave this share of the room in use, from 0 to 1. By default 0.8. */
    public SlidingWindow withCutTo(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The share to cut to must be from 0 to 1, not " + share);
        }
        return new SlidingWindow(scale, share, memoryTokens);
    }

    /** A window that spends at most this on memories, and never more than a fifth of the room. By default 2,000. */
    public SlidingWindow withMemoryTokens(int tokens) {
        if (tokens < 0) {
            throw new IllegalArgumentException("The tokens for memories cannot be negative: " + tokens);
        }
        return new SlidingWindow(scale, cutTo, tokens);
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalArgumentException if the history has no message from the user, or ends before the cut
     */
    @Override
    public Payload build(WindowRequest request) {
        String system = Texts.wellFormed(request.system());
        long systemTokens = scale.system(system);
        long toolTokens = request.tools().stream().mapToLong(scale::tool).sum();
        int available = Math.max(0, request.windowTokens() - request.answerTokens());
        long room = available - systemTokens - toolTokens;

        Transcript transcript = new Transcript(request.history(), request.firstPosition());
        Selection kept = select(transcript, transcript.resume(request.cut()), Math.max(0, room));
        Recall recall = Recall.of(request.memories(), memoryBudget(kept, room), scale);
        kept = fit(kept, transcript, room - recall.tokens());
        if (kept.tokens() > room) {
            throw new BudgetExceededException(
                    "The system prompt, the tools and the live request",
                    systemTokens + toolTokens + kept.tokens(),
                    available);
        }

        TokenAccount account =
                TokenAccount.of((int) systemTokens, (int) toolTokens, (int) kept.tokens(), recall.tokens(), available);
        return Payload.of(assemble(system, request, kept, recall), account, kept.cut())
                .withShortenedResults(
                        kept.blocks().stream().mapToInt(Block::shortenedResults).sum())
                .withOmittedMemories(request.memories().size() - recall.memories());
    }

    /** Everything that the cut keeps. How far results are shortened depends on the room alone, so it is stable. */
    private Selection select(Transcript transcript, Cut cut, long room) {
        List<Block> kept = new ArrayList<>();
        if (cut.request() < cut.position()) {
            kept.add(blocks.request(cut.request(), transcript.at(cut.request())));
        }
        for (long position = cut.position(); position < transcript.end(); ) {
            if (transcript.isRequest(position)) {
                kept.add(blocks.request(position, transcript.at(position)));
                position++;
            } else {
                List<Message> stored = transcript.roundAt(position);
                Block round = blocks.round(position, stored, (long) (room * RESULT_SHARE));
                if (!round.messages().isEmpty()) {
                    kept.add(round);
                }
                position += stored.size();
            }
        }
        return new Selection(cut, kept, blocks.request(0, MARKER).tokens());
    }

    private long memoryBudget(Selection kept, long room) {
        long newestRound = kept.last().isRequest() ? 0 : kept.last().tokens();
        long spare = room - kept.markerTokens() - kept.live().tokens() - newestRound;
        return Math.min(Math.min(memoryTokens, (long) (room * MEMORY_SHARE)), spare);
    }

    /** The selection cut down to the room or, if the room is too small, the smallest that there is. */
    private Selection fit(Selection whole, Transcript transcript, long room) {
        if (whole.tokens() <= room) {
            return whole;
        }
        long floor = whole.markerTokens() + whole.live().tokens();
        Selection kept = whole.cutTo(Math.min(room, floor + (long) (cutTo * (room - floor))));
        Block newest = kept.last();
        if (kept.tokens() > room && !newest.isRequest()) {
            long left = room - (kept.tokens() - newest.tokens());
            kept = kept.withLast(blocks.squeezed(newest.position(), transcript.roundAt(newest.position()), left));
            kept = kept.tokens() <= room ? kept : kept.onlyLive(transcript.end());
        }
        // What a cut would save may be less than its marker costs.
        return kept.tokens() <= whole.tokens() ? kept : whole;
    }

    private static ModelRequest assemble(String system, WindowRequest request, Selection kept, Recall recall) {
        List<Message> messages = new ArrayList<>();
        if (kept.omitsAny()) {
            messages.add(MARKER);
        }
        int live = kept.liveIndex();
        kept.blocks().subList(0, live).forEach(block -> messages.addAll(block.messages()));
        int beforeMemory = messages.size();
        messages.addAll(recall.messages());
        kept.blocks().subList(live, kept.blocks().size()).forEach(block -> messages.addAll(block.messages()));

        ModelRequest assembled = ModelRequest.of(system, messages)
                .withTools(request.tools())
                .withStableMessages(recall.messages().isEmpty() ? messages.size() : beforeMemory);
        return request.answerTokens() > 0 ? assembled.withMaxOutputTokens(request.answerTokens()) : assembled;
    }
}
