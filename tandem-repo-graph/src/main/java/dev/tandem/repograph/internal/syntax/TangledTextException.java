package dev.tandem.repograph.internal.syntax;

/** The text has more readings open at once than the parser could sort out in bounded time and memory. */
public final class TangledTextException extends RuntimeException {
    TangledTextException() {
        super("it has too many open readings at once");
    }
}
