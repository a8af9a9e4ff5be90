/** Reads Java syntax trees into facts. */
package dev.tandem.repograph.internal.language.java;
