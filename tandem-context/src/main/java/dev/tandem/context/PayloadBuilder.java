package dev.tandem.context;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.TokenAccount;
import dev.tandem.core.window.WindowRequest;
import java.util.ArrayList;
import java.util.List;

/** The work of a {@link SlidingWindow}, for one tokenizer. */
final class PayloadBuilder {
    /** The text of the user message that opens a payload if, and only if, part of the conversation is left out. */
    static final String OMISSION_MARKER = "[Earlier messages were omitted to fit the context window.]";

    private static final Message MARKER = Message.user(OMISSION_MARKER);

    /** Stands in for a request that got no answer because it was too large. */
    private static final Message OVERSIZED =
            Message.user("[A message that was too large for the context window was omitted here.]");

    /** The most of the room that memories may take, and that one round's results may take. */
    private static final double MEMORY_SHARE = 0.2;

    private static final double RESULT_SHARE = 0.5;

    /** The most of the room that a recap may take, and the share that it keeps even beside a very large round. */
    private static final double RECAP_SHARE = 0.35;

    private static final double RECAP_FLOOR = 0.125;

    /** An unanswered request that takes more of the room than this does not push out the turns before it. */
    private static final double OVERSIZED_SHARE = 0.5;

    private final TokenWeigher weigher;
    private final BlockBuilder blocks;
    private final double cutTo;
    private final int memoryTokens;

    PayloadBuilder(TokenWeigher weigher, double cutTo, int memoryTokens) {
        this.weigher = weigher;
        this.blocks = new BlockBuilder(weigher);
        this.cutTo = cutTo;
        this.memoryTokens = memoryTokens;
    }

    Payload build(WindowRequest request) {
        String system = Texts.wellFormed(request.system());
        long systemTokens = weigher.system(system);
        long toolTokens = request.tools().stream().mapToLong(weigher::tool).sum();
        int available = Math.max(0, request.windowTokens() - request.answerTokens());
        long room = available - systemTokens - toolTokens;

        HistorySlice transcript = new HistorySlice(request.history(), request.firstPosition());
        Selection whole = select(transcript, transcript.resume(request.cut()), Math.max(0, room));
        long recapBudget = recapBudget(whole, room);
        RecapMessage recap = recap(request, whole, recapBudget);
        MemoryMessage recall;
        Selection kept;
        // A deeper cut may have a longer recap, which may call for a deeper cut.
        for (int reserved = recap.tokens(); ; reserved = recap.tokens()) {
            recall = MemoryMessage.of(request.memories(), memoryBudget(whole, room, reserved), weigher);
            long historyRoom = room - recall.tokens() - reserved;
            kept = fit(withoutOversized(whole, transcript, historyRoom), transcript, historyRoom);
            recap = recap(request, kept, recapBudget);
            if (recap.tokens() <= reserved) {
                break;
            }
        }
        if (kept.tokens() > room) {
            throw new BudgetExceededException(
                    "The system prompt, the tools and the live request",
                    systemTokens + toolTokens + kept.tokens(),
                    available);
        }

        TokenAccount account = TokenAccount.of(
                (int) systemTokens, (int) toolTokens, (int) kept.tokens() + recap.tokens(), recall.tokens(), available);
        return Payload.of(assemble(system, request, kept, recap, recall), account, kept.cut())
                .withShortenedResults(
                        kept.blocks().stream().mapToInt(Block::shortenedResults).sum())
                .withOmittedMemories(request.memories().size() - recall.memories());
    }

    /** Everything that the cut keeps. How far results are shortened depends on the room alone, so it is stable. */
    private Selection select(HistorySlice transcript, Cut cut, long room) {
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

    /** The room that the marker, the live request and the newest round leave. */
    private static long spare(Selection kept, long room) {
        long newestRound = kept.last().isRequest() ? 0 : kept.last().tokens();
        return room - kept.markerTokens() - kept.live().tokens() - newestRound;
    }

    private static long recapBudget(Selection whole, long room) {
        long floor = Math.min(
                (long) (room * RECAP_FLOOR),
                room - whole.markerTokens() - whole.live().tokens());
        return Math.min((long) (room * RECAP_SHARE), Math.max(floor, spare(whole, room)));
    }

    private RecapMessage recap(WindowRequest request, Selection kept, long budget) {
        return kept.omitsAny() ? RecapMessage.of(request.recaps(kept.cut()), budget, weigher) : RecapMessage.NONE;
    }

    private long memoryBudget(Selection kept, long room, int recapTokens) {
        return Math.min(Math.min(memoryTokens, (long) (room * MEMORY_SHARE)), spare(kept, room) - recapTokens);
    }

    /** Replaces each large, unanswered request that a cut would drop anyway, so that the turns before it can stay. */
    private Selection withoutOversized(Selection whole, HistorySlice transcript, long room) {
        if (whole.tokens() <= room) {
            return whole;
        }
        List<Block> kept = new ArrayList<>(whole.blocks());
        for (int i = 1; i < kept.size(); i++) {
            Block block = kept.get(i);
            if (block.isRequest()
                    && transcript.isRequest(block.position() + 1)
                    && block.tokens() > room * OVERSIZED_SHARE
                    && block.position() < fit(whole, transcript, room).cut().position()) {
                Block note = blocks.request(block.position(), OVERSIZED);
                kept.set(i, note.tokens() < block.tokens() ? note : block);
            }
        }
        return new Selection(whole.cut(), kept, whole.markerTokens());
    }

    /** The selection cut down to the room or, if the room is too small, the smallest that there is. */
    private Selection fit(Selection whole, HistorySlice transcript, long room) {
        if (whole.tokens() <= room) {
            return whole;
        }
        long floor = whole.markerTokens() + whole.live().tokens();
        Selection kept = whole.cutTo(Math.min(room, floor + (long) (cutTo * (room - floor))));
        Block newest = kept.last();
        if (kept.tokens() > room && !newest.isRequest()) {
            long left = room - (kept.tokens() - newest.tokens());
            kept = kept.withLast(blocks.shortenedRound(newest.position(), transcript.roundAt(newest.position()), left));
            kept = kept.tokens() <= room ? kept : kept.onlyLive(transcript.end());
        }
        // What a cut would save may be less than its marker costs.
        return kept.tokens() <= whole.tokens() ? kept : whole;
    }

    private static ModelRequest assemble(
            String system, WindowRequest request, Selection kept, RecapMessage recap, MemoryMessage recall) {
        List<Message> messages = new ArrayList<>();
        if (kept.omitsAny()) {
            messages.add(MARKER);
            messages.addAll(recap.messages());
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
