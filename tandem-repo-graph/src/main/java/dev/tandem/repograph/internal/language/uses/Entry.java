package dev.tandem.repograph.internal.language.uses;

/** One thing that a scope declares, other than a definition. The name is empty where the kind needs none. */
public record Entry(EntryKind kind, String name, Term term) {}
