package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.jvm.types.Type.Wildcard;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How types relate. Type arguments play no part in a fit, since no two overloads differ in them alone. */
public final class Subtyping {
    private static final int MAX_BOUND_CHAIN = 16;

    private Subtyping() {}

    /** Whether a value of one type can be passed as the other. */
    public static Fit fit(Type value, Type wanted, boolean boxing) {
        Type from = upperBound(value);
        Type to = wanted.unwrapped();
        if (from instanceof Type.Unknown || to instanceof Type.Unknown) {
            return Fit.MAYBE;
        }
        if (to instanceof Primitive primitive) {
            return fitPrimitive(from, primitive, boxing);
        }
        if (from == Primitive.NULL) {
            return Fit.YES;
        }
        if (from instanceof Primitive) {
            return boxing ? fit(boxed(from), to, false) : Fit.NO;
        }
        if (PlatformClasses.isObject(to)) {
            return Fit.YES;
        }
        if (to instanceof Type.Intersection all) {
            return all.parts().stream().map(part -> fit(from, part, false)).reduce(Fit.YES, Fit::and);
        }
        if (from instanceof Type.Intersection all) {
            return all.parts().stream().map(part -> fit(part, to, false)).reduce(Fit.NO, Fit::or);
        }
        if (from instanceof Type.Open open) {
            return fit(open.erasure(), to, false).or(Fit.MAYBE);
        }
        if (to instanceof Type.Open open) {
            return fit(from, open.erasure(), false);
        }
        if (to instanceof Variable variable) {
            // A variable of an outer class is left as it is, and may stand for the value's type.
            return isBoundedBy(from, variable)
                    ? Fit.YES
                    : fit(from, variable.erasure(), false).and(Fit.MAYBE);
        }
        return from instanceof Variable variable ? fit(variable.bound(), to, false) : fitReference(from, to);
    }

    private static Fit fitPrimitive(Type from, Primitive to, boolean boxing) {
        if (from instanceof Type.Open) {
            return boxing ? Fit.MAYBE : Fit.NO;
        }
        Primitive unboxed = Primitive.of(from instanceof Variable variable ? variable.bound() : from);
        return Fit.of(unboxed != null && (boxing || from == unboxed) && unboxed.widensTo(to));
    }

    private static Fit fitReference(Type from, Type to) {
        if (from instanceof Type.Array array) {
            if (to instanceof Type.Array wanted) {
                return array.element() instanceof Primitive && wanted.element() instanceof Primitive
                        ? Fit.of(array.element().equals(wanted.element()))
                        : fit(array.element(), wanted.element(), false);
            }
            return Fit.of(to instanceof Declared declared
                    && List.of("java.io.Serializable", "java.lang.Cloneable")
                            .contains(declared.type().name()));
        }
        if (from instanceof Type.Function given) {
            Type.Function wanted = function(to);
            return wanted == null ? Fit.NO : Fit.of(arity(given) == arity(wanted));
        }
        if (from instanceof Declared given && to instanceof Declared wanted) {
            if (given.type().inherits(wanted.type())) {
                return Fit.YES;
            }
            // A library's class extends none of the repository's.
            boolean hidden = wanted.type().definition() == null
                    && !wanted.type().isFinal()
                    && given.type().isOpaque();
            return hidden ? Fit.MAYBE : Fit.NO;
        }
        return Fit.NO;
    }

    private static int arity(Type.Function function) {
        return function.parameters().size() + (function.receiver() == null ? 0 : 1);
    }

    private static boolean isBoundedBy(Type type, Variable bound) {
        Type at = type;
        for (int i = 0; i < MAX_BOUND_CHAIN && at instanceof Variable variable; i++) {
            if (variable.equals(bound)) {
                return true;
            }
            at = variable.declaredBound();
        }
        return false;
    }

    /** What is known of a value whose type is this, which may be a wildcard. */
    public static Type upperBound(Type type) {
        if (type instanceof Wildcard wildcard) {
            return wildcard.lower() ? PlatformClasses.object() : wildcard.bound();
        }
        return type;
    }

    public static Type boxed(Type type) {
        return type instanceof Primitive primitive && primitive != Primitive.NULL
                ? PlatformClasses.named(primitive.box()).raw()
                : type;
    }

    public static List<Type> allBoxed(List<Type> types) {
        List<Type> boxed = new ArrayList<>(types.size());
        for (Type type : types) {
            boxed.add(boxed(type));
        }
        return boxed;
    }

    /** The classes whose members a value of this type has. */
    public static List<Declared> classesOf(Type value) {
        Type type = upperBound(value);
        if (type instanceof Variable variable) {
            type = variable.bound();
        } else if (type instanceof Type.Open open) {
            type = open.erasure();
        }
        if (type instanceof Type.Intersection all) {
            return all.parts().stream()
                    .filter(Declared.class::isInstance)
                    .map(Declared.class::cast)
                    .toList();
        }
        return boxed(type) instanceof Declared declared ? List.of(declared) : List.of();
    }

    /** The type as an instance of that class, or null. */
    public static @Nullable Declared as(Type type, JvmClass ancestor) {
        for (Declared each : classesOf(type)) {
            Declared view = each.as(ancestor);
            if (view != null) {
                return view;
            }
        }
        return null;
    }

    /** What a lambda of this type takes and gives, or null if no lambda is known to have the type. */
    public static Type.@Nullable Function function(Type type) {
        if (type.unwrapped() instanceof Type.Function function) {
            return function;
        }
        for (Declared declared : classesOf(type.unwrapped())) {
            Member method = declared.type().functionalMethod().orElse(null);
            Declared view = method == null ? null : declared.as(method.owner());
            if (method != null && view != null) {
                return new Type.Function(
                        null,
                        method.parameters().stream()
                                .map(parameter -> view.specialize(parameter.type()))
                                .toList(),
                        view.specialize(method.result()));
            }
        }
        return null;
    }

    /** The type of a number that is worked out from these two, or null if either is no number. */
    public static @Nullable Primitive promote(Type a, Type b) {
        Primitive left = Primitive.of(upperBound(a));
        Primitive right = Primitive.of(upperBound(b));
        if (left == null || right == null || !left.isNumber() || !right.isNumber()) {
            return null;
        }
        return left.compareTo(right) >= 0 ? left : right;
    }

    /** The nearest type that both have. If one is null or unknown, the other is used. */
    public static Type common(Type first, Type second) {
        Type a = upperBound(first);
        Type b = upperBound(second);
        if (a.equals(b) || saysNothing(b)) {
            return a == Primitive.NULL ? boxed(b) : b == Primitive.NULL ? boxed(a) : a;
        }
        if (saysNothing(a)) {
            return a == Primitive.NULL ? boxed(b) : b;
        }
        if (fit(b, a, true) == Fit.YES) {
            return a.mentions(Type.Open.class::isInstance) && fit(a, b, true) == Fit.YES ? b : a;
        }
        if (fit(a, b, true) == Fit.YES) {
            return b;
        }
        for (Declared each : classesOf(a)) {
            for (Declared ancestor : each.type().ancestors().values()) {
                if (!PlatformClasses.isObject(ancestor) && as(b, ancestor.type()) != null) {
                    return each.specialize(ancestor);
                }
            }
        }
        boolean hidden = classesOf(a).stream().anyMatch(each -> each.type().isOpaque());
        return hidden ? Type.unknown() : PlatformClasses.object();
    }

    private static boolean saysNothing(Type type) {
        return type == Primitive.NULL || type instanceof Type.Unknown || type instanceof Type.Open;
    }
}
