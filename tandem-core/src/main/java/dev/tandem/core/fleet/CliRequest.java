package dev.tandem.core.fleet;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link CliDriver} is asked to run. */
public final class CliRequest {
    private final AgentSpec agent;
    private final @Nullable String sessionId;
    private final Path instructionsFile;
    private final Map<String, String> environment;

    private CliRequest(
            AgentSpec agent, @Nullable String sessionId, Path instructionsFile, Map<String, String> environment) {
        this.agent = agent;
        this.sessionId = sessionId;
        this.instructionsFile = instructionsFile;
        this.environment = Map.copyOf(environment);
    }

    /** A request for a new session. The fleet makes these; so may a driver's tests. */
    public static CliRequest of(AgentSpec agent, Path instructionsFile, Map<String, String> environment) {
        return new CliRequest(agent, null, instructionsFile, environment);
    }

    /** The same request, for an existing session. */
    public CliRequest resuming(String session) {
        return new CliRequest(agent, session, instructionsFile, environment);
    }

    /** The directory, model, instructions, permissions and further arguments. */
    public AgentSpec agent() {
        return agent;
    }

    /** The session to resume. */
    public Optional<String> sessionId() {
        return Optional.ofNullable(sessionId);
    }

    /** A UTF-8 file that holds the agent's instructions, if it has any. */
    public Optional<Path> instructionsFile() {
        return agent.instructions().isEmpty() ? Optional.empty() : Optional.of(instructionsFile);
    }

    /** The variables that the program will get. */
    public Map<String, String> environment() {
        return environment;
    }
}
