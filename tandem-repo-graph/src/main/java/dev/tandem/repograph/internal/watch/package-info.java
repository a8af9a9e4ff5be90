/** Tells which files have changed since the graph last looked, without looking at every one. */
package dev.tandem.repograph.internal.watch;
