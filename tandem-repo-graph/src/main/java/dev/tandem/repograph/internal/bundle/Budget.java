package dev.tandem.repograph.internal.bundle;

import java.util.function.ToIntFunction;

/** The most that a text may measure, in characters or in a host's tokens. */
public record Budget(int most, ToIntFunction<String> measure) {
    public static Budget chars(int most) {
        return new Budget(most, String::length);
    }

    boolean allows(String text) {
        return measure.applyAsInt(text) <= most;
    }
}
