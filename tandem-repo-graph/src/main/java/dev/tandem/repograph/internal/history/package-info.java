/** Reads git's commits and diffs. */
package dev.tandem.repograph.internal.history;
