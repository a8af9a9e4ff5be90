/** Reads and resolves Ruby. */
package dev.tandem.repograph.internal.language.ruby;
