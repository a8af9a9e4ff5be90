package dev.tandem.repograph.internal.language.facts;

/** A key that a config file sets, as a dotted path from the file's root. Its value is not kept. */
public record ConfigKey(String key, int line) {}
