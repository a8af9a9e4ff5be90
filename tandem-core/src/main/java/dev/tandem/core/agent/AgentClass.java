package dev.tandem.core.agent;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A template for a fleet's agents: default instructions, skills and model, and a look by which people tell them apart. */
public final class AgentClass {
    /** The look of a class whose file gives none. */
    static final String DEFAULT_ICON = "🤖";

    static final String DEFAULT_COLOR = "#6b7280";

    /** The key of a model that is meant for every provider. */
    static final String ANY_PROVIDER = "";

    private final String name;
    private final String description;
    private final String icon;
    private final String color;
    private final Map<String, String> models;
    private final List<Skill> skills;
    private final String instructions;

    AgentClass(
            String name,
            String description,
            String icon,
            String color,
            Map<String, String> models,
            List<Skill> skills,
            String instructions) {
        this.name = name;
        this.description = description;
        this.icon = icon;
        this.color = color;
        this.models = Map.copyOf(models);
        this.skills = List.copyOf(skills);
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

    /** Its default model for a provider, such as {@code claude}. */
    public Optional<String> model(String provider) {
        return Optional.ofNullable(models.getOrDefault(provider, models.get(ANY_PROVIDER)));
    }

    public List<Skill> skills() {
        return skills;
    }

    /** Its own instructions, without the skills. */
    public String instructions() {
        return instructions;
    }

    @Override
    public String toString() {
        return name;
    }
}
