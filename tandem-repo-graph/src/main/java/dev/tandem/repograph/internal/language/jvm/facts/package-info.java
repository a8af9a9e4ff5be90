/** What the Java and Kotlin walkers share, and the flags and terms that they record. */
package dev.tandem.repograph.internal.language.jvm.facts;
