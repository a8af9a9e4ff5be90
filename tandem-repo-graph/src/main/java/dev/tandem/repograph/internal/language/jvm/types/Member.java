package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method, constructor or field.
 *
 * @param definition what a use of it leads to; null outside the repository
 * @param receiver the type that a Kotlin extension extends
 * @param inferredFrom the expression that gives the result its type, where the source declares none
 */
public record Member(
        JvmClass owner,
        @Nullable Scope definition,
        int flags,
        List<Type.Variable> typeParameters,
        @Nullable Type receiver,
        List<Parameter> parameters,
        Type result,
        @Nullable Term inferredFrom) {

    /** The type of a {@link EntryKind#REST_PARAMETER} is an array. */
    public record Parameter(String name, EntryKind kind, Type type) {
        public static Parameter of(Type type) {
            return new Parameter("", EntryKind.PARAMETER, type);
        }

        public boolean isRest() {
            return kind == EntryKind.REST_PARAMETER;
        }
    }

    /** One that the language or a generator adds. */
    public static Member implied(
            JvmClass owner, @Nullable Scope definition, int flags, List<Parameter> parameters, Type result) {
        return new Member(owner, definition, flags, List.of(), null, parameters, result, null);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public Member withFlags(int other) {
        return new Member(owner, definition, other, typeParameters, receiver, parameters, result, inferredFrom);
    }

    public Member withParameters(List<Parameter> others) {
        return new Member(owner, definition, flags, typeParameters, null, others, result, inferredFrom);
    }

    public boolean hasRest() {
        for (Parameter parameter : parameters) {
            if (parameter.isRest()) {
                return true;
            }
        }
        return false;
    }

    public boolean accepts(int argumentCount) {
        int required = 0;
        boolean rest = false;
        for (Parameter parameter : parameters) {
            required += parameter.kind() == EntryKind.PARAMETER ? 1 : 0;
            rest |= parameter.isRest();
        }
        return argumentCount >= required && (rest || argumentCount <= parameters.size());
    }
}
