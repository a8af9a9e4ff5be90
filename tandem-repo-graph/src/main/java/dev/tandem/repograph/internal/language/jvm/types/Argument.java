package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.uses.Term;
import org.jspecify.annotations.Nullable;

/**
 * An argument of a call, as far as it is known before an overload is chosen.
 *
 * @param name the parameter that Kotlin passes it to; empty if it goes by position
 * @param trailing whether it is the lambda after the parentheses of a Kotlin call
 * @param term null where a method reference is given a value
 * @param guessed whether its type is a guess
 * @param lambda null unless it is a lambda or a method reference, which have no type of their own
 */
public record Argument(
        String name,
        boolean trailing,
        @Nullable Term term,
        Type type,
        boolean guessed,
        @Nullable Shape lambda) {

    /** How many parameters a lambda may have, and whether its body suits a method with a result, or one without. */
    public record Shape(int minArity, int maxArity, boolean mayGiveValue, boolean mayGiveNothing) {}

    public static Argument of(Type type) {
        return new Argument("", false, null, type, false, null);
    }
}
