package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.uses.Scope;
import org.jspecify.annotations.Nullable;

/** What an expression, or a name within one, stands for. */
sealed interface Meaning {
    Value UNKNOWN = Value.of(Type.unknown());

    /** The definition is the field that the value is read from, if it is. */
    record Value(Type type, Confidence confidence, @Nullable Scope definition) implements Meaning {
        static Value of(Type type) {
            return new Value(type, Confidence.EXTRACTED, null);
        }

        /** A value that follows from this one, and so is no surer. */
        Value then(Type other) {
            return new Value(other, confidence, null);
        }

        Value atMost(Confidence doubt) {
            return new Value(type, Confidences.weaker(confidence, doubt), definition);
        }
    }

    /** A type. The definition is its class, or the alias by which it was named. */
    record Named(Type type, @Nullable Scope definition) implements Meaning {}

    /** The start of a qualified name, or a name that nothing in sight declares. */
    record Prefix(String dottedName) implements Meaning {}
}
