/** Turns a file's text into facts, and links the names in those facts to their definitions. */
package dev.tandem.repograph.internal.language;
