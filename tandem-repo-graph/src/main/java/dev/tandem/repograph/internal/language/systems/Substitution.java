package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.systems.Value.Slot;
import java.util.List;

/** Puts type arguments in the place of type parameters. */
record Substitution(List<Value> ofType, List<Value> ofFunction) {
    /** Arguments nested deeper are forgotten, so that a type that grows at each step stays small. */
    private static final int MAX_DEPTH = 4;

    Value apply(Value value) {
        return ofType.isEmpty() && ofFunction.isEmpty() ? value : apply(value, 0);
    }

    private Value apply(Value value, int depth) {
        if (!(value instanceof Type type)) {
            return value;
        }
        Slot slot = type.slot();
        if (slot != null) {
            List<Value> arguments = slot.ofFunction() ? ofFunction : ofType;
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
