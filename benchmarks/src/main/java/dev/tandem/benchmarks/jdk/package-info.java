/** Generates the tables of the JDK's signatures. */
package dev.tandem.benchmarks.jdk;
