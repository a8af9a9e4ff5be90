/** Ranks the files for a task, in two passes. */
package dev.tandem.repograph.internal.rank.file;
