/** Splits text into terms, and holds small helpers for lines, names and paths. */
package dev.tandem.repograph.internal.text;
