package dev.tandem.core.fleet;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The classes that agents can be spawned from. Immutable. */
public final class AgentClasses {
    private final Map<String, AgentClass> byName = new TreeMap<>();

    private AgentClasses() {
        BuiltInClasses.ALL.forEach(builtIn -> byName.put(builtIn.name(), builtIn));
    }

    /** Architect, boss, builder, debugger, reviewer and scout. */
    public static AgentClasses builtIn() {
        return new AgentClasses();
    }

    /** Sorted by name. */
    public List<AgentClass> list() {
        return List.copyOf(byName.values());
    }

    /**
     * The class with this name, in any letter case.
     *
     * @throws IllegalArgumentException if there is none
     */
    public AgentClass get(String name) {
        AgentClass found = byName.get(name.strip().toLowerCase(Locale.ROOT));
        if (found == null) {
            throw new IllegalArgumentException("No class is named '%s'; found %s".formatted(name, byName.keySet()));
        }
        return found;
    }
}
