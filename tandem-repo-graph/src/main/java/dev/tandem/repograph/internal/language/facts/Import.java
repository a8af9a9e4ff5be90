package dev.tandem.repograph.internal.language.facts;

/** An import as the file writes it, such as {@code java.util.List} or {@code ./tax}. */
public record Import(String target, int line) {}
