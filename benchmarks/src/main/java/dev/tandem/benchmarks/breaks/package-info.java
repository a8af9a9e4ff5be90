/** Breaks one method of a Maven project at a time, and checks that the tests which then fail are those that the graph lists. */
package dev.tandem.benchmarks.breaks;
