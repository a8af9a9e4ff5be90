package dev.tandem.core.internal.frontmatter;

/** A file cannot be read as its author meant it. The message gives the cause, but not the file. */
public final class FrontMatterException extends Exception {
    private final int line;

    public FrontMatterException(int line, String message) {
        super(message);
        this.line = line;
    }

    /** Counted from the file's first line, which is 1. */
    public int line() {
        return line;
    }
}
