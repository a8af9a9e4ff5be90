/** Repairs a copy of a half-typed file, so that the grammar can read the rest of it. */
package dev.tandem.repograph.internal.language.repair;
