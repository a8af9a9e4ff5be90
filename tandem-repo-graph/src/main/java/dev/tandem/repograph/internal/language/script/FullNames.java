package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Finds definitions by their full names, in a language where these mean the same in every file. */
public final class FullNames {
    private final Project project;
    private final Function<Scope, Optional<String>> qualifier;
    private final Map<String, Map<String, List<Scope>>> byName = new ConcurrentHashMap<>();

    /** The qualifier is the part of a full name before the last dot; there is none for a definition that has no such name. */
    public FullNames(Project project, Function<Scope, Optional<String>> qualifier) {
        this.project = project;
        this.qualifier = qualifier;
    }

    /** In the order of their files. */
    public List<Scope> find(String qualifiedBy, String name) {
        return byName.computeIfAbsent(name, this::group).getOrDefault(qualifiedBy, List.of());
    }

    private Map<String, List<Scope>> group(String name) {
        Map<String, List<Scope>> groups = new HashMap<>();
        for (Scope definition : project.definitionsNamed(name)) {
            qualifier
                    .apply(definition)
                    .ifPresent(key -> groups.computeIfAbsent(key, unused -> new ArrayList<>(1))
                            .add(definition));
        }
        return groups;
    }

    /** The only definition or the one in the user's own file; failing that, a guess at the nearest. */
    public ScriptValue choose(List<Scope> definitions, int user) {
        if (definitions.size() < 2) {
            return definitions.isEmpty() ? UNKNOWN : new Symbol(definitions.get(0));
        }
        UseTarget nearest = UseTarget.nearest(project.sources(), user, definitions);
        boolean own = nearest.definitions().get(0).file() == user && nearest.confidence() != Confidence.AMBIGUOUS;
        return own ? new Symbol(nearest.definitions().get(0)) : nearest.value();
    }
}
