package dev.tandem.repograph;

/** A file whose symbols are not in the graph. */
public interface SkippedFile {
    /** Later releases may add causes, so give a switch a {@code default}. */
    enum Cause {
        BINARY,
        TOO_LARGE,
        LINK,
        /** A pipe, socket or device. */
        SPECIAL,
        UNREADABLE,
        /** Another repository or worktree inside the root. */
        OTHER_REPOSITORY,
        /** Minified, or unsafe to parse. Its text is still searchable. */
        NOT_PARSED,
        /** A file that may hold secrets, such as {@code .env}, or Tandem's own state. It is never read. */
        SECRET
    }

    String path();

    Cause cause();

    /** The cause in words. */
    String reason();
}
