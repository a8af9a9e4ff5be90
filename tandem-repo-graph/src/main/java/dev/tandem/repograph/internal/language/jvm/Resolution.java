package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.types.Argument;
import dev.tandem.repograph.internal.language.jvm.types.Overloads.Applicable;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import java.util.List;

/**
 * The method that a call means.
 *
 * @param best the one method, or the equally good ones; empty if it cannot be seen
 * @param ofResult how sure the type that it gives is
 * @param typeArguments those that the call spells out
 */
record Resolution(
        List<Applicable> best,
        Confidence confidence,
        Confidence ofResult,
        List<Argument> arguments,
        List<Type> typeArguments) {
    static final Resolution NONE =
            new Resolution(List.of(), Confidence.AMBIGUOUS, Confidence.AMBIGUOUS, List.of(), List.of());
}
