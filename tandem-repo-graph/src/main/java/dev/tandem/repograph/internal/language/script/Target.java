package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.script.ScriptValue.Doubtful;
import dev.tandem.repograph.internal.language.script.ScriptValue.Merged;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The one definition that a use is linked to, and how sure that is. */
public record Target(Scope definition, Confidence confidence) {
    public static Optional<Target> of(ScriptValue value) {
        if (value instanceof Symbol symbol && symbol.scope().isDefinition()) {
            return Optional.of(new Target(symbol.scope(), Confidence.EXTRACTED));
        }
        if (value instanceof Doubtful doubtful) {
            return of(doubtful.value()).map(target -> target.atMost(doubtful.confidence()));
        }
        if (value instanceof Merged merged) {
            return among(merged.parts()).stream().findFirst();
        }
        if (value instanceof Union union) {
            List<Target> targets = among(union.choices());
            return targets.stream().findFirst().map(first -> {
                if (targets.stream().anyMatch(other -> !other.definition.equals(first.definition))) {
                    return first.atMost(Confidence.AMBIGUOUS);
                }
                return targets.size() < union.choices().size() ? first.atMost(Confidence.INFERRED) : first;
            });
        }
        return Optional.empty();
    }

    private static List<Target> among(List<ScriptValue> values) {
        List<Target> targets = new ArrayList<>();
        for (ScriptValue value : values) {
            of(value).ifPresent(targets::add);
        }
        return targets;
    }

    /**
     * The candidate whose path is nearest to a file: a guess, and an ambiguous one if another is as near. Candidates
     * come in the order of their paths, so the nearest is next to where the file would be among them.
     */
    public static Target nearest(Sources sources, int file, List<Scope> candidates) {
        List<Scope> best = Nearness.nearest(
                Nearness.around(candidates, Scope::file, file, 2),
                each -> each.file() == file
                        ? Integer.MAX_VALUE
                        : Nearness.of(sources.path(file), sources.path(each.file()))
                                .sharedFolders());
        return new Target(best.get(0), best.size() > 1 ? Confidence.AMBIGUOUS : Confidence.INFERRED);
    }

    public ScriptValue value() {
        return Values.atMost(confidence, new Symbol(definition));
    }

    Target atMost(Confidence limit) {
        return new Target(definition, Confidences.weaker(confidence, limit));
    }
}
