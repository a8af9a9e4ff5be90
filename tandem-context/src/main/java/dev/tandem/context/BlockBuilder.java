package dev.tandem.context;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Turns stored messages into blocks that any provider accepts, whatever a crash or a model left in the history. */
final class BlockBuilder {
    private static final Part EMPTY_REQUEST = TextPart.of("[empty message]");
    private static final String INTERRUPTED = "The call was interrupted, and no result was recorded.";

    private final TokenWeigher weigher;
    private final PartTruncator truncator;

    BlockBuilder(TokenWeigher weigher) {
        this.weigher = weigher;
        this.truncator = new PartTruncator(weigher);
    }

    Block request(long position, Message message) {
        Message sendable = withoutBlankText(message);
        if (sendable.parts().isEmpty()) {
            sendable = Message.user(EMPTY_REQUEST);
        }
        return block(position, true, List.of(sendable), part -> false, Long.MAX_VALUE);
    }

    /** A round whose results are shortened to {@code resultTokens} in all. It has no messages if it says nothing. */
    Block round(long position, List<Message> stored, long resultTokens) {
        return block(position, false, paired(stored), ToolResultPart.class::isInstance, resultTokens);
    }

    /** The round with its text and arguments shortened as well, as near to {@code tokens} as it can get. */
    Block shortenedRound(long position, List<Message> stored, long tokens) {
        List<Message> messages = paired(stored);
        long fixedTokens = (long) TokenWeigher.MESSAGE_FRAME * messages.size();
        for (Message message : messages) {
            for (Part part : message.parts()) {
                fixedTokens +=
                        PartTruncator.canShorten(part) ? 0 : weigher.weigh(part).tokens();
            }
        }
        return block(position, false, messages, PartTruncator::canShorten, Math.max(0, tokens - fixedTokens));
    }

    /** The model's message, and exactly one result for each of its calls. */
    private static List<Message> paired(List<Message> stored) {
        Message answer = withoutBlankText(stored.get(0));
        if (answer.role() != Role.ASSISTANT || answer.parts().isEmpty()) {
            return List.of();
        }
        List<Message> messages = new ArrayList<>(List.of(answer));
        List<String> unanswered = new ArrayList<>();
        for (ToolCallPart call : answer.toolCalls()) {
            unanswered.add(call.id());
        }
        for (Message results : stored.subList(1, stored.size())) {
            Message wanted = filter(results, part -> unanswered.remove(((ToolResultPart) part).callId()));
            if (!wanted.parts().isEmpty()) {
                messages.add(wanted);
            }
        }
        if (!unanswered.isEmpty()) {
            messages.add(Message.of(
                    Role.TOOL,
                    unanswered.stream()
                            .map(id -> ToolResultPart.error(id, INTERRUPTED))
                            .toList()));
        }
        return messages;
    }

    private static Message withoutBlankText(Message message) {
        return filter(message, part -> !(part instanceof TextPart text && Texts.isBlank(text.text())));
    }

    private static Message filter(Message message, Predicate<Part> keep) {
        List<Part> kept = new ArrayList<>(message.parts().size());
        for (Part part : message.parts()) {
            if (keep.test(part)) {
                kept.add(part);
            }
        }
        return kept.size() == message.parts().size() ? message : Message.of(message.role(), kept);
    }

    /** Weighs the messages, after shortening the {@code flexible} parts until they share {@code allowance}. */
    private Block block(
            long position, boolean isRequest, List<Message> messages, Predicate<Part> flexible, long allowance) {
        int limit = PartTruncator.fairLimit(weights(messages, flexible, allowance), allowance);
        List<Message> sent = new ArrayList<>(messages.size());
        long tokens = 0;
        int shortenedResults = 0;
        for (Message message : messages) {
            List<Part> parts = new ArrayList<>(message.parts().size());
            for (Part part : message.parts()) {
                boolean limited = limit < Integer.MAX_VALUE && flexible.test(part);
                WeighedPart piece = limited ? fit(part, limit, allowance) : weigher.weigh(part);
                if (limited && part instanceof ToolResultPart && piece.tokens() < weight(part, allowance)) {
                    shortenedResults++;
                }
                parts.add(piece.part());
                tokens += piece.tokens();
            }
            sent.add(parts.equals(message.parts()) ? message : Message.of(message.role(), parts));
            tokens += TokenWeigher.MESSAGE_FRAME;
        }
        return new Block(position, isRequest, sent, tokens, shortenedResults);
    }

    private int[] weights(List<Message> messages, Predicate<Part> flexible, long allowance) {
        List<Part> parts = new ArrayList<>();
        for (Message message : messages) {
            parts.addAll(message.parts());
        }
        parts.removeIf(flexible.negate());
        int[] weights = new int[parts.size()];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = weight(parts.get(i), allowance);
        }
        return weights;
    }

    private WeighedPart fit(Part part, int limit, long allowance) {
        int weight = weight(part, allowance);
        if (weight <= limit) {
            return weigher.weigh(part);
        }
        WeighedPart shortened = truncator.shorten(part, limit);
        return shortened.tokens() < weight ? shortened : weigher.weigh(part);
    }

    /** A result of many megabytes is plainly too long, and is never tokenized whole. */
    private int weight(Part part, long allowance) {
        boolean tooLong = part instanceof ToolResultPart result
                && result.output().length() / PartTruncator.MAX_CHARS_PER_TOKEN > Math.max(allowance, 1000);
        return tooLong ? Integer.MAX_VALUE : weigher.weigh(part).tokens();
    }
}
