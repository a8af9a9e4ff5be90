package dev.tandem.core.run;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ToolChoice;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What to run: a prompt, and whatever differs from the {@link Tandem}'s own settings. Immutable. */
public final class RunRequest {
    static final String TENANT = "tenant";

    final Message prompt;
    Optional<Workspace> workspace = Optional.empty();
    String instructions = "";
    Map<String, String> attributes = Map.of();
    List<Hook> hooks = List.of();
    Optional<AnswerFormat> answerFormat = Optional.empty();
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

    /** The run to go on with, once it has been read from the store. */
    Optional<Resumption> resumption = Optional.empty();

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

    /**
     * Goes on, with no new prompt, with a session's last run: one that was killed or {@linkplain Run#suspend suspended},
     * or that failed for its model or store. It keeps its id, agent, workspace, instructions, attributes, rules, limits and
     * what it has spent. No tool runs twice: the model is told of a call that started and left no result.
     *
     * <p>Code is not stored, so give this request the model, approver, hooks and answer's record that the first had. A
     * policy, limits or a list of tools can only restrict the run further.
     */
    public static RunRequest resume(String sessionId) {
        return new RunRequest(Message.user("")).inSession(sessionId);
    }

    /** Whether it came from {@link #resume}. No other request has an empty prompt. */
    boolean resumes() {
        return prompt.equals(Message.user(""));
    }

    private RunRequest with(Consumer<RunRequest> change) {
        return with(prompt, change);
    }

    RunRequest with(Message newPrompt, Consumer<RunRequest> change) {
        RunRequest copy = new RunRequest(newPrompt);
        copy.sessionId = sessionId;
        copy.workspace = workspace;
        copy.instructions = instructions;
        copy.attributes = attributes;
        copy.hooks = hooks;
        copy.answerFormat = answerFormat;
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

    /**
     * Works in this folder, in place of the builder's. A new session keeps it as its directory, and cannot run in
     * another. The {@code repo.*} tools answer from this folder alone, and refuse if it lies outside their graph's.
     *
     * @throws IllegalArgumentException if it is not a folder
     */
    public RunRequest withWorkspace(Path folder) {
        return with(copy -> copy.workspace = Optional.of(Workspace.at(folder)));
    }

    /** Text that follows the builder's instructions, for this run and its subagents. */
    public RunRequest withInstructions(String text) {
        return with(copy -> copy.instructions = Objects.requireNonNull(text, "instructions"));
    }

    /** Attaches a value for the tools and hooks of this run and its subagents. It is stored for a resume, and never sent to a model. */
    public RunRequest withAttribute(String name, String value) {
        if (name.isBlank() || (name.equals(TENANT) && value.isBlank())) {
            throw new IllegalArgumentException("An attribute's name, and a tenant, must not be blank");
        }
        Map<String, String> more = new HashMap<>(attributes);
        more.put(name, value);
        return with(copy -> copy.attributes = Map.copyOf(more));
    }

    /**
     * Sets the attribute {@code tenant}. The run's default memory is then the project {@code tenant:NAME}. The session
     * keeps its tenant for later runs, and refuses another.
     */
    public RunRequest withTenant(String name) {
        return withAttribute(TENANT, name);
    }

    /** Adds a hook for this run and its subagents, after the builder's. */
    public RunRequest withHook(Hook hook) {
        return with(copy -> copy.hooks =
                Stream.concat(hooks.stream(), List.of(hook).stream()).toList());
    }

    /**
     * Asks for the final answer as this record, which {@link RunResult#answer} gives. An answer that does not fit, or that
     * the record's constructor refuses, goes back to the model three times. Then the run ends with {@link
     * StopReason#INVALID_ANSWER}.
     *
     * @throws IllegalArgumentException if a component has a type that {@link dev.tandem.core.tool.Tools} does not take
     */
    public RunRequest withAnswer(Class<? extends Record> type) {
        return with(copy -> copy.answerFormat = Optional.of(AnswerFormat.of(type)));
    }

    /**
     * Like {@link #withAnswer}, for a JSON Schema. {@link RunResult#text} is the JSON.
     *
     * @throws IllegalArgumentException if it is not the schema of an object
     */
    public RunRequest withAnswerSchema(String schemaJson) {
        return with(copy -> copy.answerFormat = Optional.of(AnswerFormat.ofSchema(schemaJson)));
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
     * the {@linkplain #withTenant tenant's} own, or else the project that the workspace's real path names.
     */
    public RunRequest withMemoryScopes(List<MemoryScope> scopes) {
        return with(copy -> copy.memoryScopes = Optional.of(List.copyOf(scopes)));
    }

    /** Whether to start from the repo graph's bundle for the prompt. By default only the {@code plan} agent does. */
    public RunRequest withPlanning(boolean enabled) {
        return with(copy -> copy.planning = Optional.of(enabled));
    }
}
