package dev.tandem.core.fleet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A template for agents: default instructions, skills and model, and a look by which people tell them apart. */
public final class AgentClass {
    /** The key of a model that is meant for every provider. */
    static final String ANY_PROVIDER = "";

    static final AgentClass NONE = new AgentClass("", "", "🤖", "#6b7280", Map.of(), Map.of(), "");

    private final String name;
    private final String description;
    private final String icon;
    private final String color;
    private final Map<String, String> models;
    private final Map<String, String> skills;
    private final String instructions;

    /** {@code skills} holds each skill's text by its name, in order. */
    AgentClass(
            String name,
            String description,
            String icon,
            String color,
            Map<String, String> models,
            Map<String, String> skills,
            String instructions) {
        this.name = name;
        this.description = description;
        this.icon = icon;
        this.color = color;
        this.models = Map.copyOf(models);
        this.skills = new LinkedHashMap<>(skills);
        this.instructions = instructions;
    }

    /** In lower case. */
    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    /** An emoji or a few letters. */
    public String icon() {
        return icon;
    }

    /** {@code #rrggbb} in lower case. */
    public String color() {
        return color;
    }

    /** Its default model for a provider. */
    public Optional<String> model(String provider) {
        return Optional.ofNullable(models.getOrDefault(provider, models.get(ANY_PROVIDER)));
    }

    /** The names of its skills. */
    public List<String> skills() {
        return List.copyOf(skills.keySet());
    }

    /** Its own instructions, without the skills. */
    public String instructions() {
        return instructions;
    }

    /** The spec with this class's defaults: its skills, then its instructions, then the agent's own. */
    AgentSpec fill(AgentSpec spec) {
        List<String> parts = new ArrayList<>();
        skills.forEach((skill, text) -> parts.add("# Skill: " + skill + "\n\n" + text));
        parts.add(instructions);
        parts.add(spec.instructions());
        parts.removeIf(String::isBlank);
        AgentSpec filled = (name.isEmpty() ? spec : spec.withClass(name)).withInstructions(String.join("\n\n", parts));
        return spec.model()
                .or(() -> model(spec.provider()))
                .map(filled::withModel)
                .orElse(filled);
    }

    @Override
    public String toString() {
        return name;
    }
}
