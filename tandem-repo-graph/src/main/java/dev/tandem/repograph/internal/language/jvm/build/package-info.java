/** Reads the dependencies among Maven and Gradle modules. */
package dev.tandem.repograph.internal.language.jvm.build;
