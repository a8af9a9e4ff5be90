package dev.tandem.repograph;

import java.util.Optional;

/** Lines of one file. A bundle's spans have 80 at most. */
public interface Span {
    String path();

    int startLine();

    int endLine();

    /** The symbol that they belong to. */
    Optional<Symbol> symbol();

    /** The lines themselves, with secrets blanked and very long lines cut. */
    String text();
}
