package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The result of evaluating an expression or a type. A type and its instances are not told apart, nor a pointer and its target. */
public sealed interface StaticValue
        permits Unknown, StaticType, StaticValue.Symbols, StaticValue.External, StaticValue.Module {
    /**
     * The definitions that a name leads to, before any alias is followed or overload chosen.
     *
     * @param receiver the type that they were found in, whose arguments stand for its parameters
     * @param typeArguments those written after the name
     */
    record Symbols(
            List<Scope> definitions,
            @Nullable StaticType receiver,
            List<StaticValue> typeArguments,
            Confidence confidence)
            implements StaticValue {
        public static StaticValue of(List<Scope> definitions) {
            return of(definitions, null, Confidence.EXTRACTED);
        }

        public static StaticValue of(List<Scope> definitions, @Nullable StaticType receiver, Confidence confidence) {
            return definitions.isEmpty() ? Unknown.VALUE : new Symbols(definitions, receiver, List.of(), confidence);
        }

        /** For definitions of which a build has one, such as those for different platforms. */
        public static StaticValue oneOf(List<Scope> definitions, @Nullable StaticType receiver) {
            return of(definitions, receiver, definitions.size() > 1 ? Confidence.AMBIGUOUS : Confidence.EXTRACTED);
        }

        public Scope first() {
            return definitions.get(0);
        }

        /** Other definitions, trusted no more than these or than the limit. */
        public Symbols narrowed(List<Scope> others, Confidence limit) {
            return new Symbols(others, receiver, typeArguments, Confidences.weaker(confidence, limit));
        }
    }

    /** Which parameter, of its function or else of its type, a type parameter is. */
    record Slot(boolean ofFunction, int index) {}

    /**
     * A name that the repository does not define; in C++ and C#, also a namespace.
     *
     * @param path the name with its qualifiers, dotted
     * @param receiver the foreign type that it is a member of
     */
    record External(String path, @Nullable StaticType receiver, List<StaticValue> typeArguments)
            implements StaticValue {
        public static External named(String path) {
            return new External(path, null, List.of());
        }

        public String name() {
            return DottedNames.lastPart(path);
        }
    }

    /** A Rust module, or a Go package by one of its files. */
    record Module(Scope scope, Confidence confidence) implements StaticValue {}

    default boolean isUnknown() {
        return this instanceof Unknown;
    }

    default StaticValue or(Supplier<StaticValue> other) {
        return isUnknown() ? other.get() : this;
    }

    /** The same value, trusted no more than the limit. */
    default StaticValue atMost(Confidence limit) {
        if (limit == Confidence.EXTRACTED) {
            return this;
        }
        if (this instanceof Symbols symbols) {
            return symbols.narrowed(symbols.definitions(), limit);
        }
        return this instanceof StaticType type
                ? new StaticType(
                        type.declarations(),
                        type.name(),
                        type.arguments(),
                        type.slot(),
                        Confidences.weaker(type.confidence(), limit))
                : this;
    }
}
