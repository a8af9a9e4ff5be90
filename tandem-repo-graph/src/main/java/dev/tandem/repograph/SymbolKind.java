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
    TYPE_ALIAS,
    /** An HTTP route, named by its method and its whole path: {@code GET /owners/{id}}. */
    ROUTE,
    /** A table or view in SQL. */
    TABLE,
    COLUMN,
    /** A statement, fragment or result map of a MyBatis mapper. */
    STATEMENT,
    /** A key of a config file or of a file of messages. A symbol query gives keys only if it asks for this kind. */
    KEY,
    /** A template, named by its path in its folder of templates. A symbol query gives them only if it asks for this kind. */
    TEMPLATE
}
