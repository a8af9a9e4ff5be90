package dev.tandem.repograph.internal.language.uses;

import dev.tandem.repograph.SymbolKind;

/** What opens a scope. The order is part of the stored format. */
public enum ScopeKind {
    FILE,
    NAMESPACE,
    TYPE,
    FUNCTION,
    /** A field, constant or alias, with its initial value. */
    VALUE,
    BLOCK;

    public static ScopeKind of(SymbolKind kind) {
        return switch (kind) {
            case FUNCTION, METHOD -> FUNCTION;
            case FIELD, CONSTANT, TYPE_ALIAS, ROUTE, TABLE, COLUMN, STATEMENT, KEY, TEMPLATE -> VALUE;
            case MODULE -> NAMESPACE;
            case CLASS, INTERFACE, STRUCT, ENUM, TRAIT, IMPL -> TYPE;
        };
    }
}
