package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.internal.language.resolve.Link;

/** A link with the file that it starts in. */
public record FileLink(int file, Link link) {}
