package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Open;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.jvm.types.Type.Wildcard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds what the type parameters of one call stand for, by matching types part for part.
 *
 * <p>An argument may hold open types of its own, as {@code toList()} does when it is passed to {@code collect}. Those
 * are matched in the same way, which is how the stream's element reaches the list.
 */
public final class Inference {
    private static final int MAX_DEPTH = 12;

    private final List<Variable> variables;
    private final List<Type> values = new ArrayList<>();
    /** What values have been seen to be. */
    private final Map<Open, Type> found = new HashMap<>();
    /** What values merely have to suit, which counts if nothing else is known. */
    private final Map<Open, Type> limits = new HashMap<>();

    /** The explicit type arguments are those that the call spells out, if any. */
    public Inference(List<Variable> variables, List<Type> explicit) {
        this.variables = variables;
        for (int i = 0; i < variables.size(); i++) {
            values.add(explicit.size() == variables.size() ? explicit.get(i) : new Open(variables.get(i)));
        }
    }

    /** A type of the method's signature, as it is in this call. */
    public Type open(Type declared) {
        if (variables.isEmpty()) {
            return declared;
        }
        return declared.map(leaf -> {
            int index = leaf instanceof Variable variable ? variables.indexOf(variable) : -1;
            return index < 0 ? leaf : values.get(index);
        });
    }

    public static boolean isOpen(Type type) {
        return type.mentions(Open.class::isInstance);
    }

    /** Learns from a value that is passed where the opened type is wanted. */
    public void given(Type wanted, Type value) {
        match(wanted, Subtyping.upperBound(value), false, 0);
    }

    /** Learns from a type that the opened type has to suit. */
    public void limited(Type opened, Type limit) {
        match(opened, limit, true, 0);
    }

    public Type resolve(Type opened) {
        return resolve(opened, new ArrayList<>());
    }

    private Type resolve(Type opened, List<Open> resolving) {
        return opened.map(leaf -> {
            if (!(leaf instanceof Open open) || resolving.contains(open) || resolving.size() > MAX_DEPTH / 3) {
                return leaf;
            }
            Type known = found.getOrDefault(open, limits.get(open));
            if (known == null) {
                return leaf;
            }
            resolving.add(open);
            Type resolved = resolve(known, resolving);
            resolving.remove(resolving.size() - 1);
            return resolved;
        });
    }

    private void match(Type wanted, Type given, boolean limit, int depth) {
        boolean weak = limit || isLower(wanted) || isLower(given);
        Type pattern = wanted.unwrapped();
        Type value = given.unwrapped();
        if (depth > MAX_DEPTH || value == Type.Primitive.NULL || pattern.equals(value)) {
            return;
        }
        if (value instanceof Open open && (!(pattern instanceof Open) || found.containsKey(pattern))) {
            limits.putIfAbsent(open, pattern);
        } else if (pattern instanceof Open open) {
            learn(open, Subtyping.boxed(value), weak, depth);
        } else if (value instanceof Type.Unknown unknown) {
            if (!limit) {
                pattern.map(leaf -> {
                    if (leaf instanceof Open open) {
                        limits.putIfAbsent(open, unknown);
                    }
                    return leaf;
                });
            }
        } else if (pattern instanceof Type.Array array && value instanceof Type.Array other) {
            match(array.element(), other.element(), weak, depth + 1);
        } else if (pattern instanceof Type.Function function && value instanceof Type.Function other) {
            match(function.result(), other.result(), weak, depth + 1);
        } else if (pattern instanceof Declared declared) {
            matchClasses(declared, value, weak, depth + 1);
        }
    }

    private void learn(Open open, Type value, boolean weak, int depth) {
        Map<Open, Type> into = weak || value instanceof Open || value instanceof Type.Unknown ? limits : found;
        Type known = into.get(open);
        if (known == null) {
            into.put(open, value);
        } else if (!weak || known instanceof Open || known instanceof Type.Unknown) {
            into.put(open, Subtyping.common(known, value));
        }
        Type other = found.getOrDefault(open, known);
        if (other != null && !other.equals(value) && isOpen(value)) {
            match(value, other, true, depth + 1);
        }
    }

    private void matchClasses(Declared pattern, Type value, boolean weak, int depth) {
        Declared wanted = pattern;
        Declared given = Subtyping.as(value, pattern.type());
        if (given == null && value instanceof Declared wider) {
            given = wider;
            wanted = pattern.as(wider.type());
        }
        if (wanted != null && given != null) {
            for (int i = 0;
                    i < Math.min(wanted.arguments().size(), given.arguments().size());
                    i++) {
                match(wanted.arguments().get(i), given.arguments().get(i), weak, depth);
            }
        }
    }

    private static boolean isLower(Type type) {
        return type instanceof Wildcard wildcard && wildcard.lower();
    }
}
