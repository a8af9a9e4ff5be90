package dev.tandem.spring;

import dev.tandem.core.agent.Permission;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code tandem.*} properties. An unknown one stops the application, so that no mistyped restriction is lost.
 *
 * @param workspace Repository that the graph reads and agents work in. Without it there is no graph.
 * @param provider Id of the model's provider, such as anthropic or openai; spring-ai takes the ChatModel bean.
 * @param model Name of the model.
 * @param apiKey Key of the model's API. By default the provider's environment variable.
 * @param baseUrl Address of the model's API. By default the provider's environment variable, or the vendor's own.
 * @param contextWindow Size of the model's window, in tokens. By default the provider is asked.
 * @param maxSteps Most model calls in one run.
 * @param policy Rules for tool calls, of which the last that matches wins. By default agents can only read.
 * @param sessions Where sessions are stored.
 * @param stateDir Folder for sessions that are stored in files.
 * @param graph How the repo graph reads the workspace.
 * @param ai What is offered to Spring AI.
 */
@ConfigurationProperties(prefix = "tandem", ignoreUnknownFields = false)
public record TandemProperties(
        @Nullable File workspace,
        @Nullable String provider,
        @Nullable String model,
        @Nullable String apiKey,
        @Nullable String baseUrl,
        @Nullable Integer contextWindow,
        @Nullable Integer maxSteps,
        @DefaultValue List<Rule> policy,
        @DefaultValue("memory") Sessions sessions,
        @Nullable File stateDir,
        @DefaultValue Graph graph,
        @DefaultValue Ai ai) {

    /** The value of {@code tandem.provider} that takes Spring AI's model. */
    public static final String SPRING_AI = "spring-ai";

    public TandemProperties {
        requirePositive("tandem.context-window", contextWindow);
        requirePositive("tandem.max-steps", maxSteps);
        boolean namesAModel = model != null || apiKey != null || baseUrl != null;
        if (namesAModel && (provider == null || provider.equals(SPRING_AI))) {
            throw new IllegalArgumentException(
                    "tandem.model, tandem.api-key and tandem.base-url need tandem.provider to name one of Tandem's providers");
        }
        if (sessions == Sessions.FILE && stateDir == null) {
            throw new IllegalArgumentException("tandem.sessions is file, so tandem.state-dir must name a folder");
        }
    }

    private static void requirePositive(String property, @Nullable Integer value) {
        if (value != null && value < 1) {
            throw new IllegalArgumentException(property + " must be positive, not " + value);
        }
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "TandemProperties[workspace=%s, provider=%s, model=%s]".formatted(workspace, provider, model);
    }

    /** Where sessions are stored. */
    public enum Sessions {
        /** On the heap, until the application stops. */
        MEMORY,
        /** In {@code tandem.state-dir}. */
        FILE,
        /** In the application's {@code DataSource}, which must be PostgreSQL. */
        DATA_SOURCE
    }

    /**
     * One rule of the policy.
     *
     * @param tool Name of the tool, such as bash.
     * @param pattern What the tool's first argument must match, where * stands for any text.
     * @param action What happens to a call that matches.
     */
    public record Rule(String tool, @DefaultValue("*") String pattern, Permission action) {}

    /**
     * How the repo graph reads the workspace.
     *
     * @param history Whether git history counts in the ranking.
     * @param worker Whether files are parsed in a worker process, so that no file can end the application.
     * @param maxFileSize Size of the largest file that is read.
     * @param cacheDir Folder in which parsed files are kept, so that the next start is quick.
     */
    public record Graph(
            @DefaultValue("true") boolean history,
            @DefaultValue("false") boolean worker,
            @Nullable DataSize maxFileSize,
            @Nullable File cacheDir) {}

    /**
     * What is offered to Spring AI.
     *
     * @param bundleChars Most characters that the advisor adds to a prompt.
     * @param memoryTokens Most tokens of a conversation that the chat memory keeps. Without it, Spring AI's own stays.
     */
    public record Ai(
            @DefaultValue("6000") int bundleChars, @Nullable Integer memoryTokens) {
        public Ai {
            requirePositive("tandem.ai.bundle-chars", bundleChars);
            requirePositive("tandem.ai.memory-tokens", memoryTokens);
        }
    }
}
