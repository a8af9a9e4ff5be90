package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.NamePattern;
import dev.tandem.core.agent.internal.RulePatterns;
import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.storage.SessionNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The instructions and restrictions under which a run works. Immutable. */
public final class Agent {
    private final String name;
    private final String description;
    private final String prompt;
    private final AgentMode mode;
    private final ToolAccess tools;
    private final List<PermissionRule> permissions;
    private final Optional<List<String>> skills;
    private final Optional<String> model;
    private final OptionalInt maxSteps;
    private final OptionalDouble temperature;
    private final boolean hidden;
    private final boolean trusted;
    private final String source;
    private final Map<String, String> extras;

    private Agent(Builder builder) {
        name = builder.name;
        description = builder.description;
        prompt = builder.prompt;
        mode = builder.mode;
        permissions = List.copyOf(builder.permissions);
        tools = new ToolAccess(builder.tools, List.copyOf(builder.switches), permissions);
        skills = builder.skills;
        model = builder.model;
        maxSteps = builder.maxSteps;
        temperature = builder.temperature;
        hidden = builder.hidden;
        trusted = builder.trusted;
        source = builder.source;
        extras = Collections.unmodifiableMap(new LinkedHashMap<>(builder.extras));
    }

    /** Starts an agent that may lead or be started by another, with every tool and skill. */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    public String name() {
        return name;
    }

    /** When to use it, for people and for the agents that may start it. May be empty. */
    public String description() {
        return description;
    }

    /** The system prompt. */
    public String prompt() {
        return prompt;
    }

    public AgentMode mode() {
        return mode;
    }

    /** Whether it may be offered this tool at all. Its {@link #permissions} may still refuse some calls. */
    public boolean allowsTool(String name) {
        return tools.allows(name);
    }

    /**
     * For display, the names and patterns of the tools that it may use; empty if it may use any. Of an agent that only
     * excludes some, the standard tools that remain. Use {@link #allowsTool} to decide.
     */
    public Optional<List<String>> tools() {
        return tools.names();
    }

    /** The names and patterns of the tools that it turns off, denies or asks about, as they were written. */
    public List<String> restrictedTools() {
        return tools.restricted();
    }

    /** Its rules for single calls, in order. The last one that matches a call decides. */
    public List<PermissionRule> permissions() {
        return permissions;
    }

    public boolean allowsSkill(String name) {
        return skills.isEmpty() || skills.get().stream().anyMatch(pattern -> NamePattern.matches(pattern, name));
    }

    /** The model that it asks for, as written, such as {@code sonnet}. What that means is up to the host. */
    public Optional<String> model() {
        return model;
    }

    /** The most model calls that one of its runs may make. */
    public OptionalInt maxSteps() {
        return maxSteps;
    }

    public OptionalDouble temperature() {
        return temperature;
    }

    /** Whether menus should leave it out. */
    public boolean isHidden() {
        return hidden;
    }

    /** Whether its rules may allow what the host would ask about. Otherwise they can only narrow the host's policy. */
    public boolean isTrusted() {
        return trusted;
    }

    /** Its file or resource, or {@code built-in}, or {@code host} if it was made in code. */
    public String source() {
        return source;
    }

    /** The keys of its file that mean nothing to Tandem, such as {@code color}, with their YAML text. */
    public Map<String, String> extras() {
        return extras;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Builds an {@link Agent}. In the names of tools and skills, {@code *} stands for any text. */
    public static final class Builder {
        private final String name;
        private final List<ToolAccess.Switch> switches = new ArrayList<>();
        private final List<PermissionRule> permissions = new ArrayList<>();
        private final Map<String, String> extras = new LinkedHashMap<>();
        private String description = "";
        private String prompt = "";
        private AgentMode mode = AgentMode.ALL;
        private Optional<List<String>> tools = Optional.empty();
        private Optional<List<String>> skills = Optional.empty();
        private Optional<String> model = Optional.empty();
        private OptionalInt maxSteps = OptionalInt.empty();
        private OptionalDouble temperature = OptionalDouble.empty();
        private boolean hidden;
        private boolean trusted;
        private String source = "host";

        private Builder(String name) {
            this.name = SessionNames.agent(name.strip());
        }

        public Builder description(String description) {
            this.description = Objects.requireNonNull(description, "description");
            return this;
        }

        public Builder prompt(String prompt) {
            this.prompt = Objects.requireNonNull(prompt, "prompt");
            return this;
        }

        public Builder mode(AgentMode mode) {
            this.mode = Objects.requireNonNull(mode, "mode");
            return this;
        }

        /** Allows these tools and no others. */
        public Builder tools(String... names) {
            tools = Optional.of(List.of(names));
            return this;
        }

        /** Takes these tools away. {@code write} and {@code edit} go together, unless {@link #tools} has named the other. */
        public Builder withoutTools(String... names) {
            for (String tool : names) {
                switchTool(tool, false);
                unlistedOtherWriter(tool).ifPresent(other -> switchTool(other, false));
            }
            return this;
        }

        private Optional<String> unlistedOtherWriter(String tool) {
            return ToolNames.otherWriter(tool)
                    .filter(other -> tools.orElse(List.of()).stream().noneMatch(other::equalsIgnoreCase));
        }

        void switchTool(String pattern, boolean on) {
            switches.add(new ToolAccess.Switch(pattern, on));
        }

        /**
         * Adds a rule, which outranks those before it. A denial of {@code write} or {@code edit} is one of both.
         *
         * @throws IllegalArgumentException if its pattern can never match
         */
        public Builder permission(PermissionRule rule) {
            String pattern = rule.argumentPattern();
            RulePatterns.mistake(rule.toolPattern(), pattern, rule.permission() == Permission.ALLOW)
                    .ifPresent(advice -> {
                        throw new IllegalArgumentException("The rule %s has no effect: %s".formatted(rule, advice));
                    });
            ToolNames.withImpliedDenial(rule).forEach(this::addRule);
            return this;
        }

        void addRule(PermissionRule rule) {
            permissions.add(rule);
        }

        /** Allows these skills and no others. */
        public Builder skills(String... names) {
            skills = Optional.of(List.of(names));
            return this;
        }

        public Builder model(String model) {
            this.model = Optional.of(model);
            return this;
        }

        public Builder maxSteps(int steps) {
            if (steps < 1) {
                throw new IllegalArgumentException("maxSteps must be positive, not " + steps);
            }
            maxSteps = OptionalInt.of(steps);
            return this;
        }

        public Builder temperature(double temperature) {
            if (!Double.isFinite(temperature) || temperature < 0) {
                throw new IllegalArgumentException("temperature must be 0 or more, not " + temperature);
            }
            this.temperature = OptionalDouble.of(temperature);
            return this;
        }

        public Builder hidden(boolean hidden) {
            this.hidden = hidden;
            return this;
        }

        /** See {@link Agent#isTrusted}. */
        public Builder trusted(boolean trusted) {
            this.trusted = trusted;
            return this;
        }

        Builder source(String source) {
            this.source = source;
            return this;
        }

        void extra(String key, String yaml) {
            extras.put(key, yaml);
        }

        public Agent build() {
            return new Agent(this);
        }
    }
}
