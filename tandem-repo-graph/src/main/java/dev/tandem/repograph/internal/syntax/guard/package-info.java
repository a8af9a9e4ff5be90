/** Refuses or rewrites the texts that would crash or stall a bundled grammar, before the grammar sees them. */
package dev.tandem.repograph.internal.syntax.guard;
