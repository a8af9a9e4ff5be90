package dev.tandem.repograph.internal.syntax;

/** Decides where a graph's files are parsed. Safe for many threads. */
@FunctionalInterface
public interface ParserFactory extends AutoCloseable {
    ParserFactory IN_PROCESS = SyntaxParser::new;

    Parser newParser();

    /** Empty, unless a setting changes which files are refused. Stored results are reused only under the same text. */
    default String fingerprint() {
        return "";
    }

    @Override
    default void close() {}
}
