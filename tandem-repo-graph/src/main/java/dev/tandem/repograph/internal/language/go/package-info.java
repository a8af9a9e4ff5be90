/** Reads and resolves Go. */
package dev.tandem.repograph.internal.language.go;
