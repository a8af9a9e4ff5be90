package dev.tandem.core.fleet;

import dev.tandem.core.agent.AgentClass;
import dev.tandem.core.agent.Skill;
import dev.tandem.core.internal.workspace.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to spawn. Immutable: each {@code with} method returns a copy. */
public final class AgentSpec {
    private static final int MAX_NAME_CHARS = 200;
    private static final int MAX_INSTRUCTION_CHARS = 1_000_000;

    private final String name;
    private final String provider;
    private final Path directory;
    private @Nullable String className;
    private @Nullable String model;
    private @Nullable String bossId;
    private @Nullable String sessionId;
    private @Nullable Boolean worktree;
    private String instructions = "";
    private Permissions permissions = Permissions.ASK;
    private long contextWindow;
    private List<String> arguments = List.of();

    private AgentSpec(String name, String provider, Path directory) {
        this.name = name;
        this.provider = provider;
        this.directory = directory;
    }

    /**
     * An agent of a provider, such as {@code claude}, {@code codex} or {@code opencode}.
     *
     * @param name a label for people, which need not be unique
     */
    public static AgentSpec of(String name, String provider, Path directory) {
        return new AgentSpec(
                label("name", name), label("provider", provider).toLowerCase(Locale.ROOT), directory.toAbsolutePath());
    }

    /** Takes instructions, skills, a model and a look from one of the fleet's classes. */
    public AgentSpec withClass(String name) {
        return copy(spec -> spec.className = label("class", name));
    }

    /** The model, as the program names it. It overrides the class's. */
    public AgentSpec withModel(String name) {
        return copy(spec -> spec.model = word("model", name));
    }

    /** Instructions that follow the class's. */
    public AgentSpec withInstructions(String text) {
        if (text.length() > MAX_INSTRUCTION_CHARS) {
            throw new IllegalArgumentException("The instructions have %d characters; the limit is %d"
                    .formatted(text.length(), MAX_INSTRUCTION_CHARS));
        }
        return copy(spec -> spec.instructions = text);
    }

    public AgentSpec withPermissions(Permissions allowed) {
        return copy(spec -> spec.permissions = Objects.requireNonNull(allowed, "permissions"));
    }

    /** Joins the team of an existing agent, which may then delegate to this one. */
    public AgentSpec withBoss(String agentId) {
        return copy(spec -> spec.bossId = label("boss", agentId));
    }

    /**
     * Whether it gets its own {@link Worktree}, which starts from the directory's current commit. By default a boss's
     * worker does, if its directory is committed in git and it resumes no session.
     */
    public AgentSpec withWorktree(boolean own) {
        return copy(spec -> spec.worktree = own);
    }

    /** Resumes a session that the program already has. */
    public AgentSpec withSession(String id) {
        return copy(spec -> spec.sessionId = word("session id", id));
    }

    /** The model's window, for when the program does not know it or is wrong about it. */
    public AgentSpec withContextWindow(long tokens) {
        if (tokens <= 0) {
            throw new IllegalArgumentException("The context window must be positive: " + tokens);
        }
        return copy(spec -> spec.contextWindow = tokens);
    }

    /** More options for the program. They can undo its permissions, so never take them from a stranger. */
    public AgentSpec withArguments(List<String> options) {
        return copy(spec -> spec.arguments = List.copyOf(options));
    }

    public String name() {
        return name;
    }

    public String provider() {
        return provider;
    }

    public Path directory() {
        return directory;
    }

    public Optional<String> className() {
        return Optional.ofNullable(className);
    }

    public Optional<String> model() {
        return Optional.ofNullable(model);
    }

    public String instructions() {
        return instructions;
    }

    public Permissions permissions() {
        return permissions;
    }

    public Optional<String> bossId() {
        return Optional.ofNullable(bossId);
    }

    public List<String> arguments() {
        return arguments;
    }

    /** Empty if the host did not say. */
    Optional<Boolean> worktree() {
        return Optional.ofNullable(worktree);
    }

    Optional<String> sessionId() {
        return Optional.ofNullable(sessionId);
    }

    /** Zero if the host gave none. */
    long contextWindow() {
        return contextWindow;
    }

    /** With a class's defaults. The instructions are its skills, then its own, then the agent's. */
    AgentSpec filledFrom(AgentClass template) {
        List<String> parts = new ArrayList<>();
        for (Skill skill : template.skills()) {
            String files = skill.folder()
                    .map(folder -> "\n\nIts files are in " + FileNames.text(folder))
                    .orElse("");
            parts.add("# Skill: " + skill.name() + "\n\n" + skill.instructions() + files);
        }
        parts.add(template.instructions());
        parts.add(instructions);
        parts.removeIf(String::isBlank);
        AgentSpec filled = withClass(template.name()).withInstructions(String.join("\n\n", parts));
        return model().or(() -> template.model(provider)).map(filled::withModel).orElse(filled);
    }

    AgentSpec in(Path otherDirectory) {
        AgentSpec copy = new AgentSpec(name, provider, otherDirectory);
        copy.className = className;
        copy.model = model;
        copy.bossId = bossId;
        copy.sessionId = sessionId;
        copy.worktree = worktree;
        copy.instructions = instructions;
        copy.permissions = permissions;
        copy.contextWindow = contextWindow;
        copy.arguments = arguments;
        return copy;
    }

    private AgentSpec copy(Consumer<AgentSpec> change) {
        AgentSpec copy = in(directory);
        change.accept(copy);
        return copy;
    }

    static String label(String what, String value) {
        if (value.isBlank() || value.length() > MAX_NAME_CHARS || value.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "The %s must be one line of 1 to %d characters".formatted(what, MAX_NAME_CHARS));
        }
        return value.strip();
    }

    /** A value for a command line, where a leading dash would make it an option. */
    private static String word(String what, String value) {
        String word = label(what, value);
        if (word.startsWith("-")) {
            throw new IllegalArgumentException("The %s must not start with a dash: %s".formatted(what, word));
        }
        return word;
    }
}
