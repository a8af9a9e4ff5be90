package dev.tandem.core.window;

/** Says how many tokens a text takes. Safe for many threads, and always gives the same count for the same text. */
@FunctionalInterface
public interface TokenCounter {
    int count(String text);
}
