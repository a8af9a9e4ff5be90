package dev.tandem.repograph.internal.language.uses;

/** What an {@link Entry} says about its scope. The order is part of the stored format. */
public enum EntryKind {
    /** A name that stands for a term throughout the scope: a variable or an alias. */
    VARIABLE,
    /** A name that an import gives to a term. */
    IMPORT,
    /** Every member of the term is visible in the scope. */
    WILDCARD,
    /** A name under which other modules see a term. */
    EXPORT,
    /** Other modules see every member of the term as a member of this one. */
    WILDCARD_EXPORT,
    PARAMETER,
    OPTIONAL_PARAMETER,
    /** A parameter that takes any number of arguments. */
    REST_PARAMETER,
    /** A type parameter; the term is its bound. */
    TYPE_PARAMETER,
    SUPERTYPE,
    /** The value that a function returns or a field holds; the type that an alias names. */
    RESULT,
    /** The type that this definition, or each one inside it, is a member of, though it is written outside that type. */
    OWNER,
    /** A fact that only its own language's resolver knows, told apart by name. */
    SPECIAL;

    public boolean isParameter() {
        return this == PARAMETER || this == OPTIONAL_PARAMETER || this == REST_PARAMETER;
    }
}
