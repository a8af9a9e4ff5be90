package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.uses.Flags;

/** The bits that scopes of Go, Rust, C, C++ and C# carry beyond the common {@link Flags}. */
public final class SystemsFlags {
    public static final int MACRO = Flags.FIRST_CUSTOM;

    /** Written like an alias, but a type of its own, as Go's {@code type Celsius float64} is. */
    public static final int NOMINAL = Flags.FIRST_CUSTOM << 1;

    /** A C# method that is called as a member of its first parameter. */
    public static final int EXTENSION = Flags.FIRST_CUSTOM << 2;

    /** A method that a subtype's can override. */
    public static final int VIRTUAL = Flags.FIRST_CUSTOM << 3;

    /** A C++ enum or inline namespace, whose members are also members of the scope around it. */
    public static final int TRANSPARENT = Flags.FIRST_CUSTOM << 4;

    /** A C++ method that is declared {@code const}. */
    public static final int CONST = Flags.FIRST_CUSTOM << 5;

    /** A method whose type parameters are those of its receiver's type. */
    public static final int OF_RECEIVER = Flags.FIRST_CUSTOM << 6;

    /** Repeats the name of the type that lookups should find, as a specialization or a {@code typedef struct A A} does. */
    public static final int SECONDARY = Flags.FIRST_CUSTOM << 7;

    public static final int PARTIAL = Flags.FIRST_CUSTOM << 8;

    /** A C++ variable that is a pointer or a reference, so that initializing it makes no object. */
    public static final int INDIRECT = Flags.FIRST_CUSTOM << 9;

    private SystemsFlags() {}
}
