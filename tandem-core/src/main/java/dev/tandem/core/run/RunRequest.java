package dev.tandem.core.run;

import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ToolChoice;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** What to run: a prompt, and whatever differs from the {@link Tandem}'s own settings. Immutable. */
public final class RunRequest {
    final Message prompt;
    Optional<String> sessionId = Optional.empty();
    Optional<String> agent = Optional.empty();
    Optional<Model> model = Optional.empty();
    Optional<Policy> policy = Optional.empty();
    Optional<Limits> limits = Optional.empty();
    Optional<Approver> approver = Optional.empty();
    Optional<List<String>> allowedTools = Optional.empty();
    Optional<List<MemoryScope>> memoryScopes = Optional.empty();
    Optional<Boolean> planning = Optional.empty();
    ToolChoice toolChoice = ToolChoice.AUTO;

    private RunRequest(Message prompt) {
        this.prompt = prompt;
    }

    public static RunRequest of(String prompt) {
        return of(Message.user(prompt));
    }

    /**
     * A prompt of text and images.
     *
     * @throws IllegalArgumentException unless it is the user's, and holds an image or text that is not blank
     */
    public static RunRequest of(Message prompt) {
        if (prompt.role() != Role.USER) {
            throw new IllegalArgumentException("A prompt has the role USER, not " + prompt.role());
        }
        if (prompt.text().isBlank() && prompt.parts().stream().noneMatch(ImagePart.class::isInstance)) {
            throw new IllegalArgumentException("The prompt is empty");
        }
        return new RunRequest(prompt);
    }

    private RunRequest with(Consumer<RunRequest> change) {
        RunRequest copy = new RunRequest(prompt);
        copy.sessionId = sessionId;
        copy.agent = agent;
        copy.model = model;
        copy.policy = policy;
        copy.limits = limits;
        copy.approver = approver;
        copy.allowedTools = allowedTools;
        copy.memoryScopes = memoryScopes;
        copy.planning = planning;
        copy.toolChoice = toolChoice;
        change.accept(copy);
        return copy;
    }

    /** Goes on with this session, which is made if it is new. By default each run has a new session. */
    public RunRequest inSession(String id) {
        return with(copy -> copy.sessionId = Optional.of(id));
    }

    /** Switches the session to this agent. By default it keeps its agent, and a new one has {@code build}. */
    public RunRequest withAgent(String name) {
        return with(copy -> copy.agent = Optional.of(name));
    }

    public RunRequest withModel(Model other) {
        return with(copy -> copy.model = Optional.of(other));
    }

    /** Replaces what the builder's policy allows. Its denials hold, and so do its questions unless a rule here matches. */
    public RunRequest withPolicy(Policy other) {
        return with(copy -> copy.policy = Optional.of(other));
    }

    public RunRequest withLimits(Limits other) {
        return with(copy -> copy.limits = Optional.of(other));
    }

    public RunRequest withApprover(Approver other) {
        return with(copy -> copy.approver = Optional.of(other));
    }

    /** Takes every other tool away from this run and its subagents. In a name {@code *} stands for any text. */
    public RunRequest withOnlyTools(List<String> names) {
        return with(copy -> copy.allowedTools = Optional.of(List.copyOf(names)));
    }

    /**
     * With {@code REQUIRED}, the run's first answer must call a tool. If it does not, the run ends with
     * {@link StopReason#MODEL_ERROR}. Later answers and subagents are free, so that the run can end.
     */
    public RunRequest withToolChoice(ToolChoice choice) {
        return with(copy -> copy.toolChoice = Objects.requireNonNull(choice, "choice"));
    }

    /**
     * Whose memories the run sees, besides its session's. New facts go to the first by default. Without this it is
     * the project that the workspace's real path names.
     */
    public RunRequest withMemoryScopes(List<MemoryScope> scopes) {
        return with(copy -> copy.memoryScopes = Optional.of(List.copyOf(scopes)));
    }

    /** Whether to start from the repo graph's bundle for the prompt. By default only the {@code plan} agent does. */
    public RunRequest withPlanning(boolean enabled) {
        return with(copy -> copy.planning = Optional.of(enabled));
    }
}
