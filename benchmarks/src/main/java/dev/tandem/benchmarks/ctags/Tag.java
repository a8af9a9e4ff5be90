package dev.tandem.benchmarks.ctags;

/** A symbol as Ctags reports it. */
record Tag(String name, String kind, int line) {}
