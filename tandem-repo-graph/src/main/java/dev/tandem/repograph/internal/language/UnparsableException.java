package dev.tandem.repograph.internal.language;

/** A guard or a limit refused a file. The message is the reason, fit to show beside the file's path. */
public final class UnparsableException extends Exception {
    public UnparsableException(String reason) {
        super(reason);
    }
}
