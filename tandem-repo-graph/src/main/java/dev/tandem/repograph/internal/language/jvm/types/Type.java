package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A type of Java or Kotlin, as far as it is needed to tell which member a name means. */
public sealed interface Type {
    static Type unknown() {
        return Unknown.WITHOUT_HINTS;
    }

    /** Replaces each {@link Variable} and {@link Open} in it. */
    default Type map(UnaryOperator<Type> replacement) {
        return this;
    }

    /** Whether some {@link Variable} or {@link Open} in it passes the test. */
    default boolean mentions(Predicate<Type> test) {
        boolean[] found = {false};
        map(leaf -> {
            found[0] |= test.test(leaf);
            return leaf;
        });
        return found[0];
    }

    /** How many types it is made of. */
    default int size() {
        return 1;
    }

    /** A wildcard's bound, whichever way it points; any other type is itself. */
    default Type unwrapped() {
        return this instanceof Wildcard wildcard ? wildcard.bound() : this;
    }

    private static List<Type> mapAll(List<Type> types, UnaryOperator<Type> replacement) {
        List<Type> mapped = new ArrayList<>(types.size());
        for (Type type : types) {
            mapped.add(type.map(replacement));
        }
        return mapped;
    }

    private static int sizeOf(List<Type> types) {
        int size = 1;
        for (Type type : types) {
            size += type.size();
        }
        return size;
    }

    /** The hints are the classes of the repository that went into the library call that gave the value. */
    record Unknown(List<Declared> hints) implements Type {
        private static final Unknown WITHOUT_HINTS = new Unknown(List.of());
    }

    /** With {@code void} and the type of {@code null}. The numbers are in the order in which they widen. */
    enum Primitive implements Type {
        BYTE("Byte"),
        SHORT("Short"),
        CHAR("Character"),
        INT("Integer"),
        LONG("Long"),
        FLOAT("Float"),
        DOUBLE("Double"),
        BOOLEAN("Boolean"),
        VOID("Void"),
        NULL("Object");

        private static final Map<String, Primitive> BY_KEYWORD = Arrays.stream(values())
                .collect(Collectors.toMap(each -> each.name().toLowerCase(Locale.ROOT), each -> each));

        private final String box;

        Primitive(String box) {
            this.box = "java.lang." + box;
        }

        public static @Nullable Primitive named(String keyword) {
            return BY_KEYWORD.get(keyword);
        }

        /** The type itself if it is primitive, or what it unboxes to. */
        public static @Nullable Primitive of(Type type) {
            if (type instanceof Primitive primitive) {
                return primitive;
            }
            if (type instanceof Declared declared && declared.type().isFinal()) {
                for (Primitive primitive : values()) {
                    if (primitive.box.equals(declared.type().name())) {
                        return primitive;
                    }
                }
            }
            return null;
        }

        public String box() {
            return box;
        }

        public boolean isNumber() {
            return compareTo(DOUBLE) <= 0;
        }

        public boolean widensTo(Primitive other) {
            return this == other || (other.isNumber() && other != CHAR && compareTo(other) < 0);
        }
    }

    record Array(Type element) implements Type {
        private static final int MAX_SIZE = 255;

        public static Type of(Type element) {
            return element.size() > MAX_SIZE ? unknown() : new Array(element);
        }

        @Override
        public Type map(UnaryOperator<Type> replacement) {
            return of(element.map(replacement));
        }

        @Override
        public int size() {
            return 1 + element.size();
        }
    }

    /** A class with its type arguments; raw if there are none. */
    record Declared(JvmClass type, List<Type> arguments) implements Type {
        /** A type can double with each step of inference, so one that grows past this becomes raw. */
        private static final int MAX_SIZE = 64;

        public Declared {
            arguments = sizeOf(arguments) > MAX_SIZE ? List.of() : arguments;
        }

        @Override
        public Declared map(UnaryOperator<Type> replacement) {
            return arguments.isEmpty() ? this : new Declared(type, mapAll(arguments, replacement));
        }

        @Override
        public int size() {
            return sizeOf(arguments);
        }

        /** A type that is written inside this class, as it is for these arguments. */
        public Type specialize(Type member) {
            List<Variable> parameters = type.typeParameters();
            if (parameters.isEmpty()) {
                return member;
            }
            return member.map(leaf -> {
                int index = leaf instanceof Variable variable ? parameters.indexOf(variable) : -1;
                if (index < 0) {
                    return leaf;
                }
                Variable parameter = parameters.get(index);
                if (index >= arguments.size()) {
                    return parameter.erasure();
                }
                Type argument = arguments.get(index);
                return argument.equals(Wildcard.ANY) ? new Wildcard(parameter.erasure(), false) : argument;
            });
        }

        /** This type as the class of that name, or null if it is not known to be one. */
        public @Nullable Declared as(JvmClass ancestor) {
            if (ancestor.name().equals(type.name())) {
                return this;
            }
            Declared inherited = type.ancestors().get(ancestor.name());
            return inherited == null ? null : (Declared) specialize(inherited);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Declared that && type.equals(that.type) && arguments.equals(that.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * type.hashCode() + arguments.hashCode();
        }
    }

    /** {@code ? extends bound}, or if it is lower, {@code ? super bound}. */
    record Wildcard(Type bound, boolean lower) implements Type {
        public static final Wildcard ANY = new Wildcard(PlatformClasses.object(), false);

        @Override
        public Type map(UnaryOperator<Type> replacement) {
            return new Wildcard(bound.map(replacement).unwrapped(), lower);
        }

        @Override
        public int size() {
            return bound.size();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Wildcard that && lower == that.lower && bound.equals(that.bound);
        }

        @Override
        public int hashCode() {
            return lower ? ~bound.hashCode() : bound.hashCode();
        }
    }

    record Intersection(List<Type> parts) implements Type {
        @Override
        public Type map(UnaryOperator<Type> replacement) {
            return new Intersection(mapAll(parts, replacement));
        }

        @Override
        public int size() {
            return sizeOf(parts);
        }
    }

    /** A function type of Kotlin, or the one method of a functional interface. */
    record Function(@Nullable Type receiver, List<Type> parameters, Type result) implements Type {
        private static final int MAX_SIZE = 255;

        @Override
        public Type map(UnaryOperator<Type> replacement) {
            Function mapped = new Function(
                    receiver == null ? null : receiver.map(replacement),
                    mapAll(parameters, replacement),
                    result.map(replacement));
            return mapped.size() > MAX_SIZE ? unknown() : mapped;
        }

        @Override
        public int size() {
            return sizeOf(parameters) + result.size() + (receiver == null ? 0 : receiver.size());
        }
    }

    /** A type parameter. Its bound may mention it, and so is read late. */
    final class Variable implements Type {
        private static final int MAX_BOUND_CHAIN = 16;

        private final Object owner;
        private final String name;

        private final Lazy<Type> bound;

        /** The owner is anything that is equal only for the same class or method. */
        public Variable(Object owner, String name, Supplier<Type> boundReader) {
            this.owner = owner;
            this.name = name;
            bound = Lazy.racing(boundReader);
        }

        public String name() {
            return name;
        }

        /** As it is declared, which may be another variable. */
        public Type declaredBound() {
            return bound.get();
        }

        /** The first bound that is no variable. */
        public Type bound() {
            Type at = declaredBound();
            for (int i = 0; i < MAX_BOUND_CHAIN && at instanceof Variable next; i++) {
                at = next.declaredBound();
            }
            if (at instanceof Intersection intersection) {
                return new Intersection(intersection.parts().stream()
                        .filter(Declared.class::isInstance)
                        .toList());
            }
            return at instanceof Declared || at instanceof Function || at instanceof Primitive ? at : unknown();
        }

        /** The bound without type arguments. */
        public Type erasure() {
            Type first = bound();
            return first instanceof Intersection all
                    ? new Intersection(all.parts().stream().map(Variable::raw).toList())
                    : raw(first);
        }

        private static Type raw(Type type) {
            return type instanceof Declared declared ? declared.type().raw() : type;
        }

        @Override
        public Type map(UnaryOperator<Type> replacement) {
            return replacement.apply(this);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Variable variable && name.equals(variable.name) && owner.equals(variable.owner);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** What a type parameter stands for in one call, until an {@link Inference} finds out. */
    final class Open implements Type {
        private final Variable variable;

        Open(Variable variable) {
            this.variable = variable;
        }

        public Type erasure() {
            return variable.erasure();
        }

        @Override
        public Type map(UnaryOperator<Type> replacement) {
            return replacement.apply(this);
        }

        @Override
        public String toString() {
            return variable + "?";
        }
    }
}
