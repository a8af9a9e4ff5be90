package dev.tandem.repograph.internal.language.framework.link;

/** A symbol, by its file and its index among {@link FrameworkLinker#symbols}. */
public record Target(int file, int index) {}
