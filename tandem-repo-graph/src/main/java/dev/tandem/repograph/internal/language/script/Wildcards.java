package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ScriptValue.Guessed;
import dev.tandem.repograph.internal.language.script.ScriptValue.SourceModule;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Follows imports or exports of every name, from module to module. Each is visited once, so cycles end. */
public final class Wildcards {
    private Wildcards() {}

    /**
     * The first value that {@code own} finds in a module that the start passes on, nearest first; or unknown.
     *
     * @param passedOn the modules whose names a scope takes in, strongest first
     */
    public static ScriptValue search(
            Project project,
            Scope start,
            Function<Scope, List<ScriptValue>> passedOn,
            Function<Scope, ScriptValue> own) {
        record Step(Scope module, Confidence confidence) {}
        Set<Scope> seen = new HashSet<>(Set.of(start));
        Deque<Step> queue = new ArrayDeque<>(List.of(new Step(start, Confidence.EXTRACTED)));
        while (!queue.isEmpty()) {
            Step step = queue.remove();
            for (ScriptValue value : passedOn.apply(step.module())) {
                Confidence confidence = step.confidence();
                ScriptValue plain = value;
                if (value instanceof Guessed guessed) {
                    confidence = Confidences.weaker(confidence, guessed.confidence());
                    plain = guessed.value();
                }
                if (plain instanceof SourceModule module && project.contains(module.file())) {
                    Scope scope = project.uses(module.file()).fileScope();
                    if (seen.add(scope)) {
                        ScriptValue found = own.apply(scope);
                        if (found != UNKNOWN) {
                            return ScriptValues.atMost(confidence, found);
                        }
                        queue.add(new Step(scope, confidence));
                    }
                }
            }
        }
        return UNKNOWN;
    }
}
