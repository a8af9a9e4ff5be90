package dev.tandem.repograph.internal.language.uses;

/** The bits that a scope may carry. */
public final class Flags {
    /** The definition's name means nothing in the scope around it, as with a Go method or a Rust {@code impl}. */
    public static final int UNBOUND = 1;

    public static final int STATIC = 1 << 1;

    /** Invisible outside its file, or outside its type. */
    public static final int PRIVATE = 1 << 2;

    /** The method that making an instance of its type calls. */
    public static final int CONSTRUCTOR = 1 << 3;

    /** Has no body here: abstract, a prototype or an overload's signature. */
    public static final int ABSTRACT = 1 << 4;

    /** This bit and the higher ones mean what each language wants. */
    public static final int FIRST_CUSTOM = 1 << 5;

    private Flags() {}
}
