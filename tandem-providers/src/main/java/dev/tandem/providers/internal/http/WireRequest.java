package dev.tandem.providers.internal.http;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A request in the form that every API accepts, whichever model wrote its history. It opens with the user; holds no
 * blank text and no empty message; has legal tool names, legal and unique call ids, and arguments that are objects; and
 * follows each call at once with its one result. Appending to the history changes nothing that went before.
 */
public final class WireRequest {
    private static final int MAX_ID_CHARS = 40;
    private static final String NO_RESULT = "The call was interrupted, and has no result.";
    private static final Message NO_ANSWER = Message.assistant("[The turn ended here.]");
    private static final Part NO_IMAGE = TextPart.of("[An image was left out, because the model does not take it.]");

    private final WireNames names;
    private final Set<Adjustment> adjustments;
    private final List<Message> messages = new ArrayList<>();
    private final Set<String> wireIds = new HashSet<>();
    private final List<OpenCall> unanswered = new ArrayList<>();
    private final ModelRequest request;
    private int stable;

    private record OpenCall(String id, String wireId) {}

    /** A change to a request that some servers need. */
    enum Adjustment {
        OMIT_REASONING,
        /** Those before the live request. */
        OMIT_EARLIER_IMAGES,
        /** Mistral's templates demand that the user's messages and the model's messages without calls take turns. */
        ALTERNATE_ROLES
    }

    public WireRequest(ModelRequest given) {
        this(given, Set.of());
    }

    WireRequest(ModelRequest given, Set<Adjustment> adjustments) {
        this.names = new WireNames(given.tools());
        this.adjustments = adjustments;
        int imagesFrom = adjustments.contains(Adjustment.OMIT_EARLIER_IMAGES) ? liveRequest(given) : 0;
        for (int i = 0; i < given.messages().size(); i++) {
            Message message = given.messages().get(i);
            add(i < imagesFrom ? withoutImages(message) : message);
            stable = i < given.stableMessages() ? messages.size() : stable;
        }
        closeRound();
        this.request = given.withMessages(messages)
                .withStableMessages(stable)
                .withTools(given.tools().stream()
                        .map(tool -> ToolSpec.of(
                                names.wire(tool.name()), tool.description(), WireSchemas.plain(tool.inputSchema())))
                        .toList());
    }

    static int liveRequest(ModelRequest request) {
        return Math.max(
                0, request.messages().stream().map(Message::role).toList().lastIndexOf(Role.USER));
    }

    private static Message withoutImages(Message message) {
        return Message.of(
                message.role(),
                message.parts().stream()
                        .map(part -> part instanceof ImagePart ? NO_IMAGE : part)
                        .toList());
    }

    public ModelRequest request() {
        return request;
    }

    /** The answer with its tools' own names, and an id on every call. */
    public ModelResponse restore(ModelResponse response) {
        List<Part> parts = new ArrayList<>();
        for (Part part : response.message().parts()) {
            if (part instanceof ToolCallPart call) {
                String id = call.id().isEmpty()
                        ? "call_" + Long.toHexString(ThreadLocalRandom.current().nextLong())
                        : call.id();
                parts.add(ToolCallPart.of(
                        id, names.own(call.name()), call.argumentsJson().isBlank() ? "{}" : call.argumentsJson()));
            } else if (!(part instanceof TextPart text && text.text().isEmpty())) {
                parts.add(part);
            }
        }
        return ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(response.finishReason())
                .withUsage(response.usage());
    }

    private void add(Message message) {
        if (message.role() != Role.TOOL) {
            closeRound();
        }
        List<Part> parts = new ArrayList<>(message.parts().size());
        for (Part part : message.parts()) {
            if (part instanceof ToolCallPart call) {
                parts.add(open(call));
            } else if (part instanceof ToolResultPart result) {
                answer(result).ifPresent(parts::add);
            } else if (part instanceof TextPart text
                    ? !isBlank(text.text())
                    : !adjustments.contains(Adjustment.OMIT_REASONING) || !(part instanceof ReasoningPart)) {
                parts.add(part);
            }
        }
        while (!parts.isEmpty() && parts.get(parts.size() - 1) instanceof ReasoningPart) {
            parts.remove(parts.size() - 1);
        }
        if (parts.isEmpty()) {
            return;
        }
        if (messages.isEmpty() && message.role() != Role.USER) {
            messages.add(Message.user("[The conversation so far follows.]"));
        }
        if (adjustments.contains(Adjustment.ALTERNATE_ROLES) && !messages.isEmpty()) {
            Message last = messages.get(messages.size() - 1);
            if (last.role() == Role.TOOL && message.role() == Role.USER) {
                messages.add(NO_ANSWER);
            } else if (last.role() == message.role() && last.role() != Role.TOOL) {
                parts.addAll(0, messages.remove(messages.size() - 1).parts());
                stable = Math.min(stable, messages.size());
            }
        }
        messages.add(parts.equals(message.parts()) ? message : Message.of(message.role(), parts));
    }

    /** Wider than {@link String#isBlank}, which takes a no-break space for text. */
    private static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isWhitespace(c) && !Character.isSpaceChar(c) && c != 0x85) {
                return false;
            }
        }
        return true;
    }

    private ToolCallPart open(ToolCallPart call) {
        String wireId = WireNames.legalize(call.id(), MAX_ID_CHARS, wireIds::contains);
        wireIds.add(wireId);
        unanswered.add(new OpenCall(call.id(), wireId));
        String arguments = WireJson.isObject(call.argumentsJson()) ? call.argumentsJson() : "{}";
        return ToolCallPart.of(wireId, names.wire(call.name()), arguments);
    }

    private Optional<ToolResultPart> answer(ToolResultPart result) {
        for (int i = 0; i < unanswered.size(); i++) {
            if (unanswered.get(i).id().equals(result.callId())) {
                String wireId = unanswered.remove(i).wireId();
                String output = isBlank(result.output()) ? "(no output)" : result.output();
                return Optional.of(
                        result.isError() ? ToolResultPart.error(wireId, output) : ToolResultPart.of(wireId, output));
            }
        }
        return Optional.empty();
    }

    private void closeRound() {
        unanswered.forEach(call -> messages.add(Message.tool(ToolResultPart.error(call.wireId(), NO_RESULT))));
        unanswered.clear();
    }
}
