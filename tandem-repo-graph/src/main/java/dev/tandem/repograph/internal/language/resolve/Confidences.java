package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.Confidence;

/** Combines the confidence of the steps that lead to a link. */
public final class Confidences {
    private Confidences() {}

    public static Confidence weaker(Confidence one, Confidence other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
