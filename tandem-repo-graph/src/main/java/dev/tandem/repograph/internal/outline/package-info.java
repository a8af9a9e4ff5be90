/** Outlines a file, and maps a folder. */
package dev.tandem.repograph.internal.outline;
