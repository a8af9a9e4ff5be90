/** Parses a task's text into words, names, paths and stack frames. */
package dev.tandem.repograph.internal.rank.task;
