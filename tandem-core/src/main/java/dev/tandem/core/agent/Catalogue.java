package dev.tandem.core.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Agents or skills by name. A later entry replaces an earlier one, and so does a later failure: a broken
 * {@code build.md} must not leave the built-in {@code build}, with all its tools, answering in its place.
 */
final class Catalogue<T> {
    private final String kind;
    private final Map<String, T> loaded = new TreeMap<>();
    private final Map<String, Problem> broken = new HashMap<>();

    /** From a file's name to the name that the file gives itself. */
    private final Map<String, String> aliases = new HashMap<>();

    private final Map<String, String> spellings = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    Catalogue(String kind) {
        this.kind = kind;
    }

    static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    void add(String name, String alias, T item) {
        loaded.put(key(name), item);
        spellings.put(key(name), name);
        broken.remove(key(name));
        aliases.put(key(alias), key(name));
    }

    void addBroken(String name, Problem cause) {
        loaded.remove(key(name));
        broken.put(key(name), cause);
    }

    void report(Problem problem) {
        problems.add(problem);
    }

    T get(String name) {
        String key = key(name);
        if (!loaded.containsKey(key) && !broken.containsKey(key)) {
            key = aliases.getOrDefault(key, key);
        }
        T item = loaded.get(key);
        if (item != null) {
            return item;
        }
        Problem cause = broken.get(key);
        if (cause != null) {
            throw new AgentException("The %s '%s' could not be loaded: %s".formatted(kind, name, cause));
        }
        throw new AgentException("No %s is named '%s'; found %s"
                .formatted(
                        kind, name, loaded.keySet().stream().map(spellings::get).toList()));
    }

    List<T> list() {
        return List.copyOf(loaded.values());
    }

    List<Problem> problems() {
        return List.copyOf(problems);
    }
}
