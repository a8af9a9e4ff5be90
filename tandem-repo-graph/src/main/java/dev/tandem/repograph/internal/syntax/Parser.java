package dev.tandem.repograph.internal.syntax;

import java.time.Duration;

/** Parses files of any grammar, on one thread at a time. */
@FunctionalInterface
public interface Parser extends AutoCloseable {
    /**
     * Parses a text that was rewritten byte for byte from the original, whose lines the tree keeps.
     *
     * @param limit of processor time
     * @throws UnparsableException if the parse passes a limit
     * @throws IllegalStateException if no text can be parsed, as when a native library cannot be loaded
     */
    SyntaxTree parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit);

    default SyntaxTree parse(Grammar grammar, byte[] utf8, Duration limit) {
        return parse(grammar, utf8, utf8, limit);
    }

    @Override
    default void close() {}
}
