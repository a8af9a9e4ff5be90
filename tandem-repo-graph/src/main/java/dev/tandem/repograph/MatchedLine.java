package dev.tandem.repograph;

/** A line that has a name or a text that was asked for. */
public interface MatchedLine {
    String path();

    int line();

    /** Trimmed, with secrets blanked, and cut around the match if it is long. Empty for a file too large to index. */
    String text();
}
