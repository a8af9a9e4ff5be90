package dev.tandem.repograph.internal.syntax;

/** A guard or a limit refused a file. The message is the reason, fit to show beside the file's path. */
public final class UnparsableException extends RuntimeException {
    public UnparsableException(String reason) {
        super(reason);
    }
}
