package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a term is known to stand for, without running anything. {@link ScriptValues} combines them. The common ones spell out
 * their equality, as {@link NameIn} explains.
 */
public sealed interface ScriptValue {
    enum Blank implements ScriptValue {
        /** Could be anything, so a member of it may be guessed by name. */
        UNKNOWN,
        /** Null, or a choice that cannot be taken. It drops out of a union. */
        NOTHING
    }

    /** A type or value of the language or of a library. The name is empty unless something is known about it. */
    record Foreign(String name, List<ScriptValue> arguments) implements ScriptValue {
        public static final Foreign OUTSIDE = new Foreign("", List.of());

        public static Foreign of(String name, ScriptValue... arguments) {
            return new Foreign(name, List.of(arguments));
        }

        public ScriptValue argument(int index) {
            return index < arguments.size() ? arguments.get(index) : Blank.UNKNOWN;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Foreign that && name.equals(that.name) && arguments.equals(that.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * name.hashCode() + arguments.hashCode();
        }
    }

    record SourceModule(int file) implements ScriptValue {

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof SourceModule that && file == that.file;
        }

        @Override
        public int hashCode() {
            return file;
        }
    }

    /** A dotted name that has no file of its own, as one file sees it. */
    record Namespace(String name, int seenFrom) implements ScriptValue {}

    /** The function, type or variable itself. */
    record Symbol(Scope scope, Map<TypeVariable, ScriptValue> bindings) implements ScriptValue {
        public Symbol(Scope scope) {
            this(scope, Map.of());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Symbol that && scope.equals(that.scope) && bindings.equals(that.bindings);
        }

        @Override
        public int hashCode() {
            return scope.hashCode() + (bindings.isEmpty() ? 0 : bindings.hashCode());
        }
    }

    /** An object whose members the scope holds. */
    record Instance(Scope type, Map<TypeVariable, ScriptValue> bindings) implements ScriptValue {
        public Instance(Scope type) {
            this(type, Map.of());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Instance that && type.equals(that.type) && bindings.equals(that.bindings);
        }

        @Override
        public int hashCode() {
            return ~type.hashCode() + (bindings.isEmpty() ? 0 : bindings.hashCode());
        }
    }

    /** A value whose type is a type parameter of the scope. */
    record TypeVariable(Scope owner, String name) implements ScriptValue {

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof TypeVariable that && owner.equals(that.owner) && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return 31 * owner.hashCode() + name.hashCode();
        }
    }

    /** One of the choices, likeliest first. */
    record Union(List<ScriptValue> choices) implements ScriptValue {}

    /** All the parts at once, strongest first: an intersection, a spread, or declarations that share a name. */
    record Merged(List<ScriptValue> parts) implements ScriptValue {}

    /** A value that was reached through a guess. */
    record Guessed(ScriptValue value, Confidence confidence) implements ScriptValue {}
}
