package dev.tandem.core.model;

import dev.tandem.core.message.Message;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** What is sent to a {@link Model}. Immutable. */
public final class ModelRequest {
    private final String system;
    private final List<Message> messages;
    private final List<ToolSpec> tools;
    private final OptionalInt maxOutputTokens;
    private final Optional<String> cacheKey;
    private final int stableMessages;
    private final OptionalDouble temperature;
    private final ToolChoice toolChoice;

    private ModelRequest(
            String system,
            List<Message> messages,
            List<ToolSpec> tools,
            OptionalInt maxOutputTokens,
            Optional<String> cacheKey,
            int stableMessages,
            OptionalDouble temperature,
            ToolChoice toolChoice) {
        this.system = Objects.requireNonNull(system, "system");
        this.messages = List.copyOf(messages);
        this.tools = List.copyOf(tools);
        this.maxOutputTokens = maxOutputTokens;
        this.cacheKey = cacheKey;
        this.stableMessages = stableMessages;
        this.temperature = temperature;
        this.toolChoice = Objects.requireNonNull(toolChoice, "toolChoice");
    }

    /** A request with no tools. The system prompt may be empty. */
    public static ModelRequest of(String system, List<Message> messages) {
        return new ModelRequest(
                system,
                messages,
                List.of(),
                OptionalInt.empty(),
                Optional.empty(),
                messages.size(),
                OptionalDouble.empty(),
                ToolChoice.AUTO);
    }

    /** The same request with other messages, all of which count as stable. */
    public ModelRequest withMessages(List<Message> others) {
        return new ModelRequest(
                system, others, tools, maxOutputTokens, cacheKey, others.size(), temperature, toolChoice);
    }

    public ModelRequest withTools(List<ToolSpec> tools) {
        return new ModelRequest(
                system, messages, tools, maxOutputTokens, cacheKey, stableMessages, temperature, toolChoice);
    }

    public ModelRequest withMaxOutputTokens(int tokens) {
        if (tokens < 1) {
            throw new IllegalArgumentException("maxOutputTokens must be positive, not " + tokens);
        }
        return new ModelRequest(
                system, messages, tools, OptionalInt.of(tokens), cacheKey, stableMessages, temperature, toolChoice);
    }

    public ModelRequest withCacheKey(String key) {
        return new ModelRequest(
                system, messages, tools, maxOutputTokens, Optional.of(key), stableMessages, temperature, toolChoice);
    }

    public ModelRequest withStableMessages(int count) {
        Objects.checkIndex(count, messages.size() + 1);
        return new ModelRequest(system, messages, tools, maxOutputTokens, cacheKey, count, temperature, toolChoice);
    }

    public ModelRequest withTemperature(double value) {
        if (!Double.isFinite(value) || value < 0) {
            throw new IllegalArgumentException("temperature must be 0 or more, not " + value);
        }
        return new ModelRequest(
                system,
                messages,
                tools,
                maxOutputTokens,
                cacheKey,
                stableMessages,
                OptionalDouble.of(value),
                toolChoice);
    }

    public ModelRequest withToolChoice(ToolChoice choice) {
        return new ModelRequest(
                system, messages, tools, maxOutputTokens, cacheKey, stableMessages, temperature, choice);
    }

    public String system() {
        return system;
    }

    public List<Message> messages() {
        return messages;
    }

    public List<ToolSpec> tools() {
        return tools;
    }

    public ToolChoice toolChoice() {
        return toolChoice;
    }

    public OptionalInt maxOutputTokens() {
        return maxOutputTokens;
    }

    /** The same for requests that share a prefix, such as those of one session. */
    public Optional<String> cacheKey() {
        return cacheKey;
    }

    /** How many leading messages the next request is expected to repeat, and so are worth caching. By default, all. */
    public int stableMessages() {
        return stableMessages;
    }

    /** Empty for the model's own. If the model {@linkplain ModelException#refused refuses} it, a run asks again without it. */
    public OptionalDouble temperature() {
        return temperature;
    }
}
