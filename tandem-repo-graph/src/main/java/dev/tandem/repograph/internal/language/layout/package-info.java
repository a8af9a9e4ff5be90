/** Reads build files, and measures how near two paths are. */
package dev.tandem.repograph.internal.language.layout;
