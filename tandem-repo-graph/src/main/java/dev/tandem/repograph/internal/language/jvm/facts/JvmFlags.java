package dev.tandem.repograph.internal.language.jvm.facts;

import dev.tandem.repograph.internal.language.uses.Flags;

/** The bits that Java's and Kotlin's scopes carry beyond the common {@link Flags}. */
public final class JvmFlags {
    public static final int PACKAGE_PRIVATE = Flags.FIRST_CUSTOM;

    /** A function that is written as a value: a lambda or a method reference. */
    public static final int LAMBDA = Flags.FIRST_CUSTOM << 1;

    /** A lambda whose body suits a function with a result as well as one without. */
    public static final int ANY_RESULT = Flags.FIRST_CUSTOM << 2;

    /** On a field, or on a class for all its fields: there is a getter that no source spells out. */
    public static final int GETTER = Flags.FIRST_CUSTOM << 3;

    public static final int SETTER = Flags.FIRST_CUSTOM << 4;

    /** As {@link #GETTER}, for {@code withName}. */
    public static final int WITHER = Flags.FIRST_CUSTOM << 5;

    /** Accessors have the bare name of the field, as a record's do. */
    public static final int FLUENT = Flags.FIRST_CUSTOM << 6;

    /** Setters return their object. */
    public static final int CHAINED = Flags.FIRST_CUSTOM << 7;

    /** Lombok makes a builder for the class. */
    public static final int BUILDER = Flags.FIRST_CUSTOM << 8;

    /** The class's own parameters are those of a constructor, as with a record. */
    public static final int PRIMARY_CONSTRUCTOR = Flags.FIRST_CUSTOM << 9;

    /** A class whose instances a container makes and injects. */
    public static final int BEAN = Flags.FIRST_CUSTOM << 10;

    /** The bean that wins among several of one type. */
    public static final int PREFERRED_BEAN = Flags.FIRST_CUSTOM << 11;

    /** A field that a container fills. */
    public static final int INJECTED = Flags.FIRST_CUSTOM << 12;

    /** A Kotlin {@code object}, whose name is also its one instance. */
    public static final int OBJECT = Flags.FIRST_CUSTOM << 13;

    public static final int COMPANION = Flags.FIRST_CUSTOM << 14;

    /** A Kotlin {@code data class}. */
    public static final int DATA = Flags.FIRST_CUSTOM << 15;

    /** A Kotlin lambda that declares no parameters, and so may have {@code it}. */
    public static final int IMPLICIT_PARAMETER = Flags.FIRST_CUSTOM << 16;

    private JvmFlags() {}
}
