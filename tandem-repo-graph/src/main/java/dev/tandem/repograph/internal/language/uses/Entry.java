package dev.tandem.repograph.internal.language.uses;

/** One thing that a scope declares, other than a definition. The name is empty where the role needs none. */
public record Entry(EntryKind role, String name, Term term) {}
