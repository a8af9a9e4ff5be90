package dev.tandem.repograph;

import java.util.Optional;

/** A place that matches a search. */
public interface Hit {
    /** What matched. Later releases may add kinds, so give a switch a {@code default}. */
    enum Kind {
        /** The file's path or text. */
        FILE,
        SYMBOL,
        IMPORT,
        CONFIG_KEY,
        HEADING
    }

    String path();

    int line();

    Kind kind();

    /** The path, name, import, key or heading. */
    String label();

    String reason();

    /** Present when the kind is {@link Kind#SYMBOL}. */
    Optional<Symbol> symbol();
}
