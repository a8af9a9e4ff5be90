package dev.tandem.repograph;

/** A definition in a file. */
public interface Symbol {
    String path();

    String name();

    /** The type or module that it belongs to, such as {@code Outer.Inner}; empty if none. */
    String owner();

    SymbolKind kind();

    /** The declaration up to its body, on one line. */
    String signature();

    /** The line of its name. */
    int line();

    int startLine();

    int endLine();

    /** {@code Owner.name}, or the bare name. */
    default String qualifiedName() {
        return owner().isEmpty() ? name() : owner() + "." + name();
    }
}
