package dev.tandem.core.agent;

import java.nio.file.Path;
import java.util.List;

/** The classes that a fleet's agents can be spawned from, with the problems met in loading them. Immutable. */
public final class AgentClasses {
    private final Catalogue<AgentClass> catalogue = new Catalogue<>("class");

    private AgentClasses() {
        BuiltInClasses.ALL.forEach(builtIn -> catalogue.add(builtIn.name(), builtIn.name(), builtIn));
    }

    /** Architect, boss, builder, debugger, reviewer and scout. */
    public static AgentClasses builtIn() {
        return new AgentClasses();
    }

    /** The built-in classes, and those in a workspace's {@code .tandem/classes}, which may use its skills. */
    public static AgentClasses load(Path workspace) {
        AgentClassFile format = new AgentClassFile(Skills.load(workspace));
        return of(DocumentFinder.inWorkspace(workspace, "classes", format), format);
    }

    /** The built-in classes, and those in a folder. A file that cannot be loaded becomes a problem, and never throws. */
    public static AgentClasses load(Path folder, Skills skills) {
        AgentClassFile format = new AgentClassFile(skills);
        return of(DocumentFinder.inFolder(folder, format), format);
    }

    private static AgentClasses of(List<Document> documents, AgentClassFile format) {
        AgentClasses classes = new AgentClasses();
        DocumentLoader.load(documents, format, classes.catalogue);
        return classes;
    }

    /**
     * The class with this name, in any letter case.
     *
     * @throws AgentException if there is none, or its file could not be loaded
     */
    public AgentClass get(String name) {
        return catalogue.get(name);
    }

    /** Every class that loaded, sorted by name. */
    public List<AgentClass> list() {
        return catalogue.list();
    }

    /** The errors and warnings, in the order that they were met. */
    public List<Problem> problems() {
        return catalogue.problems();
    }
}
