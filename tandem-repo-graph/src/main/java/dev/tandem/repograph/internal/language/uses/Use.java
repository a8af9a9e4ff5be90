package dev.tandem.repograph.internal.language.uses;

import dev.tandem.repograph.Relation;

/** A place where a file calls, mentions or extends something. */
public record Use(Relation relation, Scope scope, int line, Term term) {}
