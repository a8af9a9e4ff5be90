package dev.tandem.testkit.model;

/** A rule that only some servers have. A {@link ModelServer} applies those that it is told to {@code enforce}. */
public enum VendorRule {
    /** Mistral's templates: the user's messages and the model's messages without calls take turns. */
    ALTERNATING_ROLES,

    /** DeepSeek, in Chat Completions: every message of the model comes back with its {@code reasoning_content}. */
    REASONING_RETURNED,

    /** Gemini, in Chat Completions: a step's first call carries a {@code thought_signature}, which must come back. */
    THOUGHT_SIGNATURES,

    /** GPT-5.6, in Chat Completions: tools are refused unless {@code reasoning_effort} is {@code none}. */
    NO_TOOLS_WHILE_REASONING,

    /** llama.cpp, in Responses: a message of the model states its {@code type}. */
    TYPED_ITEMS,

    /** Anthropic and OpenAI: the root of a tool's schema has {@code properties}, and no choice between schemas. */
    PLAIN_SCHEMAS,

    /** Ollama: a prompt over the window is answered, and counted as the window's size. {@code /api/ps} states that size. */
    SILENT_CUT
}
