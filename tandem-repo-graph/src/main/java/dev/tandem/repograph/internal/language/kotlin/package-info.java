/** Reads Kotlin syntax trees into facts. */
package dev.tandem.repograph.internal.language.kotlin;
