/** Scores Java call edges against javac. */
package dev.tandem.benchmarks.javac;
