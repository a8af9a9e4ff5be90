package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.script.ScriptValue.Guessed;
import dev.tandem.repograph.internal.language.script.ScriptValue.Merged;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The definition that a use means, or the equally good candidates, and how sure that is. */
public record UseTarget(List<Scope> definitions, Confidence confidence) {
    public static Optional<UseTarget> of(ScriptValue value) {
        if (value instanceof Symbol symbol && symbol.scope().isDefinition()) {
            return Optional.of(new UseTarget(List.of(symbol.scope()), Confidence.EXTRACTED));
        }
        if (value instanceof Guessed guessed) {
            return of(guessed.value()).map(target -> target.atMost(guessed.confidence()));
        }
        if (value instanceof Merged merged) {
            return among(merged.parts()).stream().findFirst();
        }
        if (value instanceof Union union) {
            List<UseTarget> targets = among(union.choices());
            return targets.stream().findFirst().map(first -> {
                List<Scope> all = targets.stream()
                        .flatMap(each -> each.definitions.stream())
                        .distinct()
                        .toList();
                if (all.size() > 1) {
                    return guess(all);
                }
                return targets.size() < union.choices().size() ? first.atMost(Confidence.INFERRED) : first;
            });
        }
        return Optional.empty();
    }

    private static List<UseTarget> among(List<ScriptValue> values) {
        List<UseTarget> targets = new ArrayList<>();
        for (ScriptValue value : values) {
            of(value).ifPresent(targets::add);
        }
        return targets;
    }

    static UseTarget guess(List<Scope> candidates) {
        return new UseTarget(candidates, candidates.size() > 1 ? Confidence.AMBIGUOUS : Confidence.INFERRED);
    }

    /** A guess at the candidates whose paths are nearest to a file. They come in the order of their paths. */
    public static UseTarget nearest(Sources sources, int file, List<Scope> candidates) {
        return guess(Nearness.nearest(
                Nearness.around(candidates, Scope::file, file, LinkCollector.MAX_CANDIDATES + 1),
                each -> each.file() == file
                        ? Integer.MAX_VALUE
                        : Nearness.of(sources.path(file), sources.path(each.file()))
                                .sharedFolders()));
    }

    public ScriptValue value() {
        return ScriptValues.atMost(confidence, ScriptValues.union(ScriptValues.each(definitions, Symbol::new)));
    }

    UseTarget atMost(Confidence limit) {
        return new UseTarget(definitions, Confidences.weaker(confidence, limit));
    }
}
