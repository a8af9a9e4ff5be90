package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.SymbolKind;

/**
 * A symbol that a file defines. Lines start at 1 and are inclusive.
 *
 * @param parent the index, among the file's definitions, of the one that encloses this; or {@link #TOP_LEVEL}
 * @param owner the dotted name of the type or module that it belongs to, without the package; empty if none
 * @param signature the declaration up to its body, on one line and bounded; never the value of a secret
 * @param line the line of its name
 */
public record Definition(
        String name,
        SymbolKind kind,
        int parent,
        String owner,
        String signature,
        int line,
        int startLine,
        int endLine) {
    public static final int TOP_LEVEL = -1;

    /** {@code Owner.name}, or the bare name. */
    public String qualifiedName() {
        return owner.isEmpty() ? name : owner + "." + name;
    }
}
