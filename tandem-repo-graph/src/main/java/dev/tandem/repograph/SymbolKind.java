package dev.tandem.repograph;

/** What a symbol is. Later releases may add kinds, so give a switch a {@code default}. */
public enum SymbolKind {
    FUNCTION,
    /** A function that belongs to a type; constructors too. */
    METHOD,
    /** A field, property or attribute of a type. */
    FIELD,
    /** A constant, an enum's member, or a variable at the top level of a file. */
    CONSTANT,
    CLASS,
    INTERFACE,
    STRUCT,
    ENUM,
    TRAIT,
    IMPL,
    /** A module or namespace declared inside a file. */
    MODULE,
    TYPE_ALIAS
}
