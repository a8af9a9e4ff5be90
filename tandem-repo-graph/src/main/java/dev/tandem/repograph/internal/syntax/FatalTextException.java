package dev.tandem.repograph.internal.syntax;

/** The text has ended a process inside the native parser, and is not given to it again. */
public final class FatalTextException extends RuntimeException {
    FatalTextException() {
        super("it crashed the parser");
    }
}
