package dev.tandem.core.model;

import dev.tandem.core.message.Message;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** What is sent to a {@link Model}. Immutable. */
public final class ModelRequest {
    private final String system;
    private List<Message> messages;
    private int stableMessages;
    private List<ToolSpec> tools = List.of();
    private OptionalInt maxOutputTokens = OptionalInt.empty();
    private Optional<String> cacheKey = Optional.empty();
    private OptionalDouble temperature = OptionalDouble.empty();
    private ToolChoice toolChoice = ToolChoice.AUTO;

    private ModelRequest(String system, List<Message> messages) {
        this.system = Objects.requireNonNull(system, "system");
        this.messages = List.copyOf(messages);
        this.stableMessages = messages.size();
    }

    private ModelRequest with(Consumer<ModelRequest> change) {
        ModelRequest copy = new ModelRequest(system, messages);
        copy.stableMessages = stableMessages;
        copy.tools = tools;
        copy.maxOutputTokens = maxOutputTokens;
        copy.cacheKey = cacheKey;
        copy.temperature = temperature;
        copy.toolChoice = toolChoice;
        change.accept(copy);
        return copy;
    }

    /** A request with no tools. The system prompt may be empty. */
    public static ModelRequest of(String system, List<Message> messages) {
        return new ModelRequest(system, messages);
    }

    /** The same request with other messages, all of which count as stable. */
    public ModelRequest withMessages(List<Message> others) {
        return with(copy -> copy.messages = List.copyOf(others)).withStableMessages(others.size());
    }

    public ModelRequest withTools(List<ToolSpec> tools) {
        return with(copy -> copy.tools = List.copyOf(tools));
    }

    public ModelRequest withMaxOutputTokens(int tokens) {
        if (tokens < 1) {
            throw new IllegalArgumentException("maxOutputTokens must be positive, not " + tokens);
        }
        return with(copy -> copy.maxOutputTokens = OptionalInt.of(tokens));
    }

    public ModelRequest withCacheKey(String key) {
        return with(copy -> copy.cacheKey = Optional.of(key));
    }

    public ModelRequest withStableMessages(int count) {
        Objects.checkIndex(count, messages.size() + 1);
        return with(copy -> copy.stableMessages = count);
    }

    public ModelRequest withTemperature(double value) {
        if (!Double.isFinite(value) || value < 0) {
            throw new IllegalArgumentException("temperature must be 0 or more, not " + value);
        }
        return with(copy -> copy.temperature = OptionalDouble.of(value));
    }

    public ModelRequest withToolChoice(ToolChoice choice) {
        return with(copy -> copy.toolChoice = Objects.requireNonNull(choice, "choice"));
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
