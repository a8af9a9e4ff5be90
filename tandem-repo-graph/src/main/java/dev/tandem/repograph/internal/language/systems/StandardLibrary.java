package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import java.util.function.Supplier;

/** What a language's standard library does with the repository's types. By default, nothing is known. */
public interface StandardLibrary {
    StandardLibrary UNKNOWN = new StandardLibrary() {};

    /** The type that a name from outside the repository means. */
    default StaticValue type(External type) {
        return StaticType.foreign(type.name(), type.typeArguments());
    }

    /** The value of a free name, or of calling it. */
    default StaticValue function(External function, Supplier<StaticValue> firstArgument) {
        return function.typeArguments().isEmpty() ? StaticType.FOREIGN : Unknown.VALUE;
    }

    /** The value of a member of a library's type, or of calling it. */
    default StaticValue member(StaticType receiver, External member, Supplier<StaticValue> firstArgument) {
        return receiver.arguments().isEmpty() ? function(member, firstArgument) : Unknown.VALUE;
    }
}
