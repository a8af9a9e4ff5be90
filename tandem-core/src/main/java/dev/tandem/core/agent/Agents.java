package dev.tandem.core.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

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

        /** Reads the sources as they are now. A file that cannot be loaded becomes a problem, and never throws. */
        public Agents build() {
            Catalogue<Agent> catalogue = new Catalogue<>("agent");
            sources.forEach(source -> source.accept(catalogue));
            return new Agents(catalogue);
        }
    }
}
