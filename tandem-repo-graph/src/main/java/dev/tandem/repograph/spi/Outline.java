package dev.tandem.repograph.spi;

import dev.tandem.repograph.SymbolKind;

/**
 * Takes what a {@link LanguageProvider} finds in one file, in source order, until {@code read} returns. Tandem
 * implements this, and may add methods.
 */
public interface Outline {
    /**
     * Adds a symbol. Its lines are those of the declaration, and its signature is the declaration up to its field
     * {@code body}, or else to the end of its name's line; that of a field or constant ends with its name.
     *
     * @param inside run at once; whatever it adds belongs to this symbol
     */
    void define(SymbolKind kind, SyntaxNode name, SyntaxNode declaration, Runnable inside);

    /** Adds an import, which {@link LanguageProvider#importedPaths} leads to a file. */
    void addImport(String target, SyntaxNode at);

    /** Adds a call of the symbol that has this node's text as its name. */
    void call(SyntaxNode name);

    /** Adds any other use of the symbol that has this node's text as its name. */
    void reference(SyntaxNode name);
}
