package dev.tandem.core.message;

/** Who a message is from. The system prompt is not a message: it belongs to the agent. */
public enum Role {
    /** Holds text and images. */
    USER,
    /** Holds reasoning, text and tool calls, in the order that the model gave them. */
    ASSISTANT,
    /** Holds results of the calls in the assistant message before it. One round's results may fill several. */
    TOOL
}
