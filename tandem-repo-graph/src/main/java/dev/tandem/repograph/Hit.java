package dev.tandem.repograph;

import java.util.List;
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

    /** Whether the hit has the text as it was written, rather than only its words. A lower-case text fits any case. */
    boolean isExact();

    /** The hit's own line. A file's first hit also has up to four more lines with the text. */
    List<MatchedLine> lines();

    /** How many more lines of the file have the text. */
    int omittedLines();
}
