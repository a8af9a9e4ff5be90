package dev.tandem.core.agent;

import java.nio.file.Path;
import java.util.Optional;

/** Instructions for one kind of task, which an agent loads when it meets that task. Immutable. */
public final class Skill {
    private final String name;
    private final String description;
    private final String instructions;
    private final String source;
    private final Optional<Path> folder;

    Skill(String name, String description, String instructions, String source, Optional<Path> folder) {
        this.name = name;
        this.description = description;
        this.instructions = instructions;
        this.source = source;
        this.folder = folder;
    }

    /** In lower case. */
    public String name() {
        return name;
    }

    /** When to use it. May be empty. */
    public String description() {
        return description;
    }

    public String instructions() {
        return instructions;
    }

    /** Its file or resource. */
    public String source() {
        return source;
    }

    /** The folder that holds the files to which its instructions refer, unless it came from a jar or a string. */
    public Optional<Path> folder() {
        return folder;
    }

    @Override
    public String toString() {
        return name;
    }
}
