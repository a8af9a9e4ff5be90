package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.systems.StaticValue.Slot;
import java.util.List;

/** Puts type arguments in the place of type parameters. */
record Substitution(List<StaticValue> ofType, List<StaticValue> ofFunction) {
    /** Arguments nested deeper are forgotten, so that a type that grows at each step stays small. */
    private static final int MAX_DEPTH = 4;

    StaticValue apply(StaticValue value) {
        return ofType.isEmpty() && ofFunction.isEmpty() ? value : apply(value, 0);
    }

    private StaticValue apply(StaticValue value, int depth) {
        if (!(value instanceof StaticType type)) {
            return value;
        }
        Slot slot = type.slot();
        if (slot != null) {
            List<StaticValue> arguments = slot.ofFunction() ? ofFunction : ofType;
            return slot.index() < arguments.size() ? arguments.get(slot.index()).or(() -> type) : type;
        }
        if (type.arguments().isEmpty()) {
            return type;
        }
        return type.withArguments(
                depth == MAX_DEPTH
                        ? List.of()
                        : type.arguments().stream()
                                .map(argument -> apply(argument, depth + 1))
                                .toList());
    }
}
