package dev.tandem.repograph.internal.language.facts;

/** A range of a file's normalized UTF-8 text; {@code end} is exclusive. */
public record ByteRange(int start, int end) {}
