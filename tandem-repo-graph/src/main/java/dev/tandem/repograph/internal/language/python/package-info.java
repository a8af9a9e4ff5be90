/** Reads and resolves Python. */
package dev.tandem.repograph.internal.language.python;
