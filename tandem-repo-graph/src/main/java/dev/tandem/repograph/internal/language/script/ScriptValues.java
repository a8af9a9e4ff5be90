package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.NOTHING;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.script.ScriptValue.Blank;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Guessed;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Merged;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds and takes apart values that are unions, intersections or guesses. */
public final class ScriptValues {
    /** Choices past this many are lumped together as unknown. */
    public static final int MAX_CHOICES = 8;

    /** Recursive types can double in size at each step, so a value with more nodes than this is given up. */
    private static final int MAX_NODES = 200;

    private ScriptValues() {}

    public static ScriptValue union(List<ScriptValue> choices) {
        if (choices.size() == 1) {
            return choices.get(0);
        }
        List<ScriptValue> distinct = new ArrayList<>();
        for (ScriptValue choice : choices) {
            for (ScriptValue each : choice instanceof Union inner ? inner.choices() : List.of(choice)) {
                ScriptValue kept = distinct.size() < MAX_CHOICES ? each : UNKNOWN;
                if (each != NOTHING && !distinct.contains(each) && !distinct.contains(kept)) {
                    distinct.add(kept);
                }
            }
        }
        return distinct.isEmpty() ? NOTHING : distinct.size() == 1 ? distinct.get(0) : new Union(distinct);
    }

    /** Parts of which nothing is known add nothing. */
    public static ScriptValue merged(List<ScriptValue> parts) {
        List<ScriptValue> distinct = new ArrayList<>();
        for (ScriptValue part : parts) {
            for (ScriptValue each : part instanceof Merged inner ? inner.parts() : List.of(part)) {
                if (!(each instanceof Blank) && distinct.size() < MAX_CHOICES && !distinct.contains(each)) {
                    distinct.add(each);
                }
            }
        }
        return distinct.isEmpty() ? UNKNOWN : distinct.size() == 1 ? distinct.get(0) : new Merged(distinct);
    }

    public static ScriptValue atMost(Confidence confidence, ScriptValue value) {
        if (confidence == Confidence.EXTRACTED || value instanceof Blank || value instanceof Foreign) {
            return value;
        }
        return value instanceof Guessed inner
                ? new Guessed(inner.value(), Confidences.weaker(confidence, inner.confidence()))
                : new Guessed(value, confidence);
    }

    /** Applies a step to each plain value inside, and puts the results together in the same way. */
    public static ScriptValue map(ScriptValue value, UnaryOperator<ScriptValue> step) {
        if (value instanceof Union union) {
            return union(each(union.choices(), choice -> map(choice, step)));
        }
        if (value instanceof Merged merged) {
            return merged(each(merged.parts(), part -> map(part, step)));
        }
        if (value instanceof Guessed guessed) {
            return atMost(guessed.confidence(), map(guessed.value(), step));
        }
        return value instanceof Blank ? value : step.apply(value);
    }

    public static <T> List<ScriptValue> each(List<T> items, Function<T, ScriptValue> step) {
        List<ScriptValue> values = new ArrayList<>(items.size());
        for (T item : items) {
            values.add(step.apply(item));
        }
        return values;
    }

    /** Whether it may be something of which nothing is known. */
    static boolean isOpen(ScriptValue value) {
        return value instanceof Blank
                || (value instanceof Union union && union.choices().contains(UNKNOWN));
    }

    static ScriptValue bounded(ScriptValue value) {
        return inside(value).isEmpty() || roomAfter(value, MAX_NODES) >= 0 ? value : UNKNOWN;
    }

    private static int roomAfter(ScriptValue value, int room) {
        int left = room - 1;
        for (ScriptValue inner : inside(value)) {
            if (left < 0) {
                break;
            }
            left = roomAfter(inner, left);
        }
        return left;
    }

    private static Collection<ScriptValue> inside(ScriptValue value) {
        if (value instanceof Symbol symbol) {
            return valuesOf(symbol.bindings());
        }
        if (value instanceof Instance instance) {
            return valuesOf(instance.bindings());
        }
        if (value instanceof Foreign foreign) {
            return foreign.arguments();
        }
        if (value instanceof Union union) {
            return union.choices();
        }
        if (value instanceof Merged merged) {
            return merged.parts();
        }
        return value instanceof Guessed guessed ? List.of(guessed.value()) : List.of();
    }

    private static Collection<ScriptValue> valuesOf(Map<?, ScriptValue> bindings) {
        return bindings.isEmpty() ? List.of() : bindings.values();
    }
}
