package dev.tandem.core.window;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Applies a {@link Window} to a history that another library keeps, as its chat memory does. Safe for many threads.
 *
 * <p>Messages that the window leaves unchanged come back as the same objects, with all that Tandem does not know of
 * them. The latest system prompt is kept, and comes first. A history with no message from the user is not cut.
 *
 * @param <M> the other library's type of message
 */
public final class HistoryTrimmer<M> {
    private final Window window;
    private final int maxTokens;
    private final MessageConverter<M> converter;

    private HistoryTrimmer(Window window, int maxTokens, MessageConverter<M> converter) {
        this.window = window;
        this.maxTokens = maxTokens;
        this.converter = converter;
    }

    /** A trimmer whose histories take at most {@code maxTokens}. Leave room beside them for tools and the answer. */
    public static <M> HistoryTrimmer<M> of(Window window, int maxTokens, MessageConverter<M> converter) {
        if (maxTokens < 1) {
            throw new IllegalArgumentException("maxTokens must be positive, not " + maxTokens);
        }
        return new HistoryTrimmer<>(window, maxTokens, converter);
    }

    /**
     * What to store: the history without the messages that the window cuts, and with its marker in their place. The
     * rest is unchanged, so a tool call may still wait for its result.
     *
     * @throws BudgetExceededException if the system prompt and the user's last message do not fit
     */
    public List<M> toStore(List<M> history) {
        Conversation conversation = new Conversation(history);
        List<M> result = conversation.opening();
        if (!conversation.hasRequest()) {
            result.addAll(conversation.originals);
            return result;
        }
        Payload payload = conversation.payload();
        if (payload.omittedMessages() > 0) {
            result.addAll(converter.fromTandem(payload.request().messages().get(0), Map.of()));
        }
        result.addAll(keptBy(payload.cut(), conversation.originals));
        return result;
    }

    /**
     * What to send to a model: the messages of {@link #toStore}, with long results shortened, and with one result for
     * each tool call.
     */
    public List<M> toSend(List<M> history) {
        Conversation conversation = new Conversation(history);
        if (!conversation.hasRequest()) {
            return toStore(history);
        }
        Payload payload = conversation.payload();
        IdentityHashMap<Message, M> originals = new IdentityHashMap<>();
        for (int i = 0; i < conversation.messages.size(); i++) {
            originals.put(conversation.messages.get(i), conversation.originals.get(i));
        }
        // The user's messages may hold media that Tandem cannot write back, so they are matched by their order.
        Iterator<Message> requests = keptBy(payload.cut(), conversation.messages).stream()
                .filter(message -> message.role() == Role.USER)
                .iterator();
        Map<String, String> toolsByCallId = new HashMap<>();
        List<M> result = conversation.opening();
        boolean isMarker = payload.omittedMessages() > 0;
        for (Message message : payload.request().messages()) {
            message.toolCalls().forEach(call -> toolsByCallId.put(call.id(), call.name()));
            M original = originals.get(message.role() == Role.USER && !isMarker ? requests.next() : message);
            result.addAll(original != null ? List.of(original) : converter.fromTandem(message, toolsByCallId));
            isMarker = false;
        }
        return result;
    }

    private static <T> List<T> keptBy(Cut cut, List<T> messages) {
        List<T> kept = new ArrayList<>(messages.subList((int) cut.position(), messages.size()));
        if (cut.request() < cut.position()) {
            kept.add(0, messages.get((int) cut.request()));
        }
        return kept;
    }

    /** A history's system prompt, and its other messages in both forms. */
    private final class Conversation {
        final List<M> originals = new ArrayList<>();
        final List<Message> messages = new ArrayList<>();
        private Optional<M> system = Optional.empty();

        Conversation(List<M> history) {
            for (M message : history) {
                if (converter.systemPrompt(message).isPresent()) {
                    system = Optional.of(message);
                } else {
                    originals.add(message);
                    messages.add(converter.toTandem(message));
                }
            }
        }

        List<M> opening() {
            return new ArrayList<>(system.stream().toList());
        }

        boolean hasRequest() {
            return messages.stream().anyMatch(message -> message.role() == Role.USER);
        }

        Payload payload() {
            return window.build(WindowRequest.builder(maxTokens)
                    .answerTokens(0)
                    .system(system.flatMap(converter::systemPrompt).orElse(""))
                    .history(messages)
                    .build());
        }
    }
}
