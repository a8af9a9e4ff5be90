/** Reads Scala files, in the terms that the resolver of Java and Kotlin understands. */
package dev.tandem.repograph.internal.language.scala;
