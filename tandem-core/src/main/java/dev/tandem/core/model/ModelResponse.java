package dev.tandem.core.model;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import java.util.Objects;

/** A {@link Model}'s answer. */
public final class ModelResponse {
    private final Message message;
    private final FinishReason finishReason;
    private final Usage usage;

    private ModelResponse(Message message, FinishReason finishReason, Usage usage) {
        if (message.role() != Role.ASSISTANT) {
            throw new IllegalArgumentException("A model answers as ASSISTANT, not as " + message.role());
        }
        this.message = message;
        this.finishReason = Objects.requireNonNull(finishReason, "finishReason");
        this.usage = Objects.requireNonNull(usage, "usage");
    }

    /** A complete answer whose usage is unknown. */
    public static ModelResponse of(Message message) {
        return new ModelResponse(message, FinishReason.COMPLETE, Usage.NONE);
    }

    public ModelResponse withFinishReason(FinishReason finishReason) {
        return new ModelResponse(message, finishReason, usage);
    }

    public ModelResponse withUsage(Usage usage) {
        return new ModelResponse(message, finishReason, usage);
    }

    public Message message() {
        return message;
    }

    public FinishReason finishReason() {
        return finishReason;
    }

    public Usage usage() {
        return usage;
    }

    @Override
    public String toString() {
        return finishReason + " " + message;
    }
}
