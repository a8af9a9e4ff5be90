package dev.tandem.core.agent;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something wrong in a file that a person wrote. */
public final class Problem {
    private final String file;
    private final int line;
    private final String message;
    private final boolean error;

    private Problem(String file, int line, String message, boolean error) {
        this.file = Objects.requireNonNull(file, "file");
        this.line = line;
        this.message = Objects.requireNonNull(message, "message");
        this.error = error;
    }

    /** A problem that kept the file from loading. */
    static Problem error(String file, int line, String message) {
        return new Problem(file, line, message, true);
    }

    /** A problem in a file that loaded. */
    static Problem warning(String file, int line, String message) {
        return new Problem(file, line, message, false);
    }

    public String file() {
        return file;
    }

    /** Counted from 1. A problem with the whole file is on its first line. */
    public int line() {
        return line;
    }

    public String message() {
        return message;
    }

    public boolean isError() {
        return error;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Problem that
                && file.equals(that.file)
                && line == that.line
                && message.equals(that.message)
                && error == that.error;
    }

    @Override
    public int hashCode() {
        return Objects.hash(file, line, message, error);
    }

    @Override
    public String toString() {
        return file + ":" + line + (error ? ": " : ": warning: ") + message;
    }
}
