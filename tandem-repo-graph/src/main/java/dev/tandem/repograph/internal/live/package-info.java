/** Keeps the current view of a repository up to date with the disk. */
package dev.tandem.repograph.internal.live;
