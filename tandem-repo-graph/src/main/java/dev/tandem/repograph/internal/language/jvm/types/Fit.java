package dev.tandem.repograph.internal.language.jvm.types;

/** Whether a value suits a type, worst first. */
public enum Fit {
    NO,
    /** It depends on a type that cannot be seen. */
    MAYBE,
    YES;

    static Fit of(boolean fits) {
        return fits ? YES : NO;
    }

    Fit and(Fit other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Fit or(Fit other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
