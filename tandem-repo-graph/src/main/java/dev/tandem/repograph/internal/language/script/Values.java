package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.Value.Blank.NOTHING;
import static dev.tandem.repograph.internal.language.script.Value.Blank.UNKNOWN;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.Confidences;
import dev.tandem.repograph.internal.language.script.Value.Blank;
import dev.tandem.repograph.internal.language.script.Value.Doubtful;
import dev.tandem.repograph.internal.language.script.Value.Foreign;
import dev.tandem.repograph.internal.language.script.Value.Instance;
import dev.tandem.repograph.internal.language.script.Value.Merged;
import dev.tandem.repograph.internal.language.script.Value.Symbol;
import dev.tandem.repograph.internal.language.script.Value.Union;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds and takes apart values that have choices, parts or doubts. */
public final class Values {
    /** Choices past this many are lumped together as unknown. */
    public static final int MAX_CHOICES = 8;

    /** Recursive types can double in size at each step, so a value with more nodes than this is given up. */
    private static final int MAX_NODES = 200;

    private Values() {}

    public static Value union(List<Value> choices) {
        if (choices.size() == 1) {
            return choices.get(0);
        }
        List<Value> distinct = new ArrayList<>();
        for (Value choice : choices) {
            for (Value each : choice instanceof Union inner ? inner.choices() : List.of(choice)) {
                Value kept = distinct.size() < MAX_CHOICES ? each : UNKNOWN;
                if (each != NOTHING && !distinct.contains(each) && !distinct.contains(kept)) {
                    distinct.add(kept);
                }
            }
        }
        return distinct.isEmpty() ? NOTHING : distinct.size() == 1 ? distinct.get(0) : new Union(distinct);
    }

    /** Parts of which nothing is known add nothing. */
    public static Value merged(List<Value> parts) {
        List<Value> distinct = new ArrayList<>();
        for (Value part : parts) {
            for (Value each : part instanceof Merged inner ? inner.parts() : List.of(part)) {
                if (!(each instanceof Blank) && distinct.size() < MAX_CHOICES && !distinct.contains(each)) {
                    distinct.add(each);
                }
            }
        }
        return distinct.isEmpty() ? UNKNOWN : distinct.size() == 1 ? distinct.get(0) : new Merged(distinct);
    }

    public static Value atMost(Confidence confidence, Value value) {
        if (confidence == Confidence.EXTRACTED || value instanceof Blank || value instanceof Foreign) {
            return value;
        }
        return value instanceof Doubtful inner
                ? new Doubtful(inner.value(), Confidences.weaker(confidence, inner.confidence()))
                : new Doubtful(value, confidence);
    }

    /** Applies a step to each plain value inside, and puts the results together in the same way. */
    public static Value map(Value value, UnaryOperator<Value> step) {
        if (value instanceof Union union) {
            return union(each(union.choices(), choice -> map(choice, step)));
        }
        if (value instanceof Merged merged) {
            return merged(each(merged.parts(), part -> map(part, step)));
        }
        if (value instanceof Doubtful doubtful) {
            return atMost(doubtful.confidence(), map(doubtful.value(), step));
        }
        return value instanceof Blank ? value : step.apply(value);
    }

    public static <T> List<Value> each(List<T> items, Function<T, Value> step) {
        List<Value> values = new ArrayList<>(items.size());
        for (T item : items) {
            values.add(step.apply(item));
        }
        return values;
    }

    /** Whether it may be something of which nothing is known. */
    static boolean isOpen(Value value) {
        return value instanceof Blank
                || (value instanceof Union union && union.choices().contains(UNKNOWN));
    }

    static Value bounded(Value value) {
        return inside(value).isEmpty() || roomAfter(value, MAX_NODES) >= 0 ? value : UNKNOWN;
    }

    private static int roomAfter(Value value, int room) {
        int left = room - 1;
        for (Value inner : inside(value)) {
            if (left < 0) {
                break;
            }
            left = roomAfter(inner, left);
        }
        return left;
    }

    private static Collection<Value> inside(Value value) {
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
        return value instanceof Doubtful doubtful ? List.of(doubtful.value()) : List.of();
    }

    private static Collection<Value> valuesOf(Map<?, Value> bindings) {
        return bindings.isEmpty() ? List.of() : bindings.values();
    }
}
