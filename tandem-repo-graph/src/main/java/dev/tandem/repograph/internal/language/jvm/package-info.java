/** Resolves the names in Java and Kotlin files. */
package dev.tandem.repograph.internal.language.jvm;
