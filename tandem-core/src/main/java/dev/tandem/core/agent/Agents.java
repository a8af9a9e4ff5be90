package dev.tandem.core.agent;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The agents that a host can run, by name, with the problems met in loading them. Immutable. */
public final class Agents {
    /** The name of the agent that leads a session unless another is chosen. */
    public static final String DEFAULT = "build";

    private final Catalogue<Agent> catalogue;

    private Agents(Catalogue<Agent> catalogue) {
        this.catalogue = catalogue;
    }

    /** {@code build}, {@code plan}, {@code explore} and {@code general}. */
    public static Agents builtIn() {
        return builder().build();
    }

    /** The built-in agents and those of a {@linkplain Builder#workspace workspace}. */
    public static Agents load(Path workspace) {
        return builder().workspace(workspace).build();
    }

    /** Starts from the built-in agents. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * The agent with this name, in any letter case.
     *
     * @throws AgentException if there is none, or its file could not be loaded
     */
    public Agent get(String name) {
        return catalogue.get(name);
    }

    /** Like {@link #get}, but also throws if the agent cannot lead a session. */
    public Agent primary(String name) {
        return usable(name, AgentMode.SUBAGENT, "is a subagent, and cannot lead a session");
    }

    /** Like {@link #get}, but also throws if the agent cannot be started by another. */
    public Agent subagent(String name) {
        return usable(name, AgentMode.PRIMARY, "is a primary agent, and cannot be started by another");
    }

    private Agent usable(String name, AgentMode refused, String reason) {
        Agent agent = get(name);
        if (agent.mode() == refused) {
            List<Agent> others = list().stream()
                    .filter(other -> other.mode() != refused && !other.isHidden())
                    .toList();
            throw new AgentException("'%s' %s; choose from %s".formatted(agent.name(), reason, others));
        }
        return agent;
    }

    /** Every agent that loaded, hidden ones included, sorted by name. */
    public List<Agent> list() {
        return catalogue.list();
    }

    /** The errors and warnings, in the order that they were met. */
    public List<Problem> problems() {
        return catalogue.problems();
    }

    /** Gathers agents. One from a later source replaces one of the same name from an earlier source. */
    public static final class Builder {
        private final List<Consumer<Catalogue<Agent>>> sources = new ArrayList<>();

        private Builder() {
            BuiltInAgents.all().forEach(this::add);
        }

        public Builder add(Agent agent) {
            sources.add(catalogue -> catalogue.add(agent.name(), agent.name(), agent));
            return this;
        }

        /** Adds those under {@code .tandem/agent} and {@code .tandem/agents}, if there are any. */
        public Builder workspace(Path root) {
            return source(false, format -> DocumentFinder.inWorkspace(root, "agent", format));
        }

        /**
         * Adds those under a folder, such as {@code .claude/agents}, or the one file that is named. It is a problem if
         * it does not exist.
         */
        public Builder folder(Path folder) {
            return source(false, format -> DocumentFinder.inFolder(folder, format));
        }

        /** Like {@link #folder}, for files whose rules may {@linkplain Agent#isTrusted widen} the host's policy. */
        public Builder trustedFolder(Path folder) {
            return source(true, format -> DocumentFinder.inFolder(folder, format));
        }

        /** Adds those under a folder of resources, or the one resource that is named. */
        public Builder classPath(ClassLoader loader, String resource) {
            return source(false, format -> DocumentFinder.onClassPath(loader, resource, format));
        }

        /** Adds one from the text of its file. It has this name unless the text gives another. */
        public Builder text(String name, String text) {
            return source(false, format -> List.of(Document.of(name, text)));
        }

        private Builder source(boolean trusted, Function<AgentFile, List<Document>> search) {
            AgentFile format = new AgentFile(trusted);
            sources.add(catalogue -> DocumentLoader.load(search.apply(format), format, catalogue));
            return this;
        }

        /** Reads the sources as they are now. A file that cannot be loaded becomes a problem, and never throws. */
        public Agents build() {
            Catalogue<Agent> catalogue = new Catalogue<>("agent");
            sources.forEach(source -> source.accept(catalogue));
            return new Agents(catalogue);
        }
    }
}
