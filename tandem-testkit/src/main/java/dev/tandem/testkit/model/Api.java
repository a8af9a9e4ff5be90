package dev.tandem.testkit.model;

/** A wire protocol that a {@link ModelServer} speaks. */
public enum Api {
    /** Anthropic's {@code /v1/messages}. */
    MESSAGES,
    /** OpenAI's {@code /v1/chat/completions}. */
    CHAT_COMPLETIONS,
    /** OpenAI's {@code /v1/responses}. */
    RESPONSES
}
