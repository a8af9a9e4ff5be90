package dev.tandem.repograph.graph;

import dev.tandem.repograph.language.Link;

/** A link with the file that it starts in. */
public record Arc(int file, Link link) {}
