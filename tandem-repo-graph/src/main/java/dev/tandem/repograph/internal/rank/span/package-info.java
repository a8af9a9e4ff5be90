/** Ranks the spans of lines within one file. */
package dev.tandem.repograph.internal.rank.span;
