package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Guessed;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Merged;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lists a type's ancestors in the order in which members are looked for: depth first, with a shared ancestor after all
 * that extend it. That is Python's order for all but contrived hierarchies, and serves the other languages too.
 */
final class Hierarchy {
    private static final int MAX_ANCESTORS = 64;

    /** An {@link Instance} of the ancestor, or a foreign type. */
    record Ancestor(ScriptValue value, Confidence confidence) {}

    private final Function<Scope, List<ScriptValue>> supertypes;
    private final Memo.Table<Scope, List<Ancestor>> known = new Memo(MAX_ANCESTORS).table(List.of());

    Hierarchy(Function<Scope, List<ScriptValue>> supertypes) {
        this.supertypes = supertypes;
    }

    List<Ancestor> above(Scope type) {
        return known.get(type, () -> {
            Map<Object, Ancestor> ordered = new LinkedHashMap<>();
            supertypes.apply(type).forEach(supertype -> add(supertype, Confidence.EXTRACTED, ordered));
            ordered.remove(type);
            return ordered.values().stream().limit(MAX_ANCESTORS).toList();
        });
    }

    private void add(ScriptValue supertype, Confidence confidence, Map<Object, Ancestor> ordered) {
        if (supertype instanceof Guessed guessed) {
            add(guessed.value(), Confidences.weaker(confidence, guessed.confidence()), ordered);
        } else if (supertype instanceof Union union) {
            union.choices()
                    .forEach(choice -> add(choice, Confidences.weaker(confidence, Confidence.INFERRED), ordered));
        } else if (supertype instanceof Merged merged) {
            merged.parts().forEach(part -> add(part, confidence, ordered));
        } else if (supertype instanceof Foreign) {
            putLast(supertype, confidence, ordered);
        } else if (supertype instanceof Instance instance) {
            putLast(instance, confidence, ordered);
            for (Ancestor ancestor : above(instance.type())) {
                putLast(
                        Generics.substitute(ancestor.value(), instance.bindings()),
                        Confidences.weaker(confidence, ancestor.confidence()),
                        ordered);
            }
        }
    }

    private static void putLast(ScriptValue value, Confidence confidence, Map<Object, Ancestor> ordered) {
        Object key = value instanceof Instance instance ? instance.type() : value;
        ordered.remove(key);
        ordered.put(key, new Ancestor(value, confidence));
    }
}
