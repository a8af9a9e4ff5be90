package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the definitions of a name, at a bounded cost. Safe for many threads. */
final class Namesakes {
    private static final int MAX_FILES = 200;

    private final Project project;
    private final Map<String, Boolean> widespread = new ConcurrentHashMap<>();

    Namesakes(Project project) {
        this.project = project;
    }

    /** All of them; or, if a great many files have one, those of these two files. */
    List<Scope> of(String name, int one, int other) {
        if (!widespread.computeIfAbsent(name, key -> project.sources().filesDefining(key).length > MAX_FILES)) {
            return project.definitionsNamed(name);
        }
        return Stream.of(one, other)
                .distinct()
                .flatMap(file -> project.uses(file).definitionsNamed(name).stream())
                .toList();
    }
}
