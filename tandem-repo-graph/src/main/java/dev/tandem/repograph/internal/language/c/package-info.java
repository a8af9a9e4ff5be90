/** Reads and resolves C and C++. */
package dev.tandem.repograph.internal.language.c;
