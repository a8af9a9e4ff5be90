package dev.tandem.repograph.internal.language.facts;

/** A heading in a document. Level 1 is the outermost. */
public record Heading(String title, int level, int line) {}
