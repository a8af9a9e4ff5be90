package dev.tandem.core.agent;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Skills by name, each from a {@code NAME/SKILL.md}, with the problems met in loading them. Immutable. */
public final class Skills {
    private final Catalogue<Skill> catalogue;

    private Skills(Catalogue<Skill> catalogue) {
        this.catalogue = catalogue;
    }

    public static Skills none() {
        return builder().build();
    }

    /** The skills of a {@linkplain Builder#workspace workspace}. */
    public static Skills load(Path workspace) {
        return builder().workspace(workspace).build();
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * The skill with this name, in any letter case.
     *
     * @throws AgentException if there is none, or its file could not be loaded
     */
    public Skill get(String name) {
        return catalogue.get(name);
    }

    /** Every skill that loaded, sorted by name. */
    public List<Skill> list() {
        return catalogue.list();
    }

    /** The errors and warnings, in the order that they were met. */
    public List<Problem> problems() {
        return catalogue.problems();
    }

    /** Gathers skills. One from a later source replaces one of the same name from an earlier source. */
    public static final class Builder {
        private final SkillFile format = new SkillFile();
        private final List<Supplier<List<Document>>> sources = new ArrayList<>();

        private Builder() {}

        /** Adds those under {@code .tandem/skill} and {@code .tandem/skills}, if there are any. */
        public Builder workspace(Path root) {
            sources.add(() -> DocumentFinder.inWorkspace(root, "skill", format));
            return this;
        }

        /** Adds those under a folder, such as {@code .claude/skills}. It is a problem if it does not exist. */
        public Builder folder(Path folder) {
            sources.add(() -> DocumentFinder.inFolder(folder, format));
            return this;
        }

        /** Adds those under a folder of resources, or the one resource that is named. */
        public Builder classPath(ClassLoader loader, String resource) {
            sources.add(() -> DocumentFinder.onClassPath(loader, resource, format));
            return this;
        }

        /** Adds one from the text of its file. It has this name unless the text gives another. */
        public Builder text(String name, String text) {
            sources.add(() -> List.of(Document.of(name, text)));
            return this;
        }

        /** Reads the sources as they are now. A file that cannot be loaded becomes a problem, and never throws. */
        public Skills build() {
            Catalogue<Skill> catalogue = new Catalogue<>("skill");
            sources.forEach(source -> DocumentLoader.load(source.get(), format, catalogue));
            return new Skills(catalogue);
        }
    }
}
