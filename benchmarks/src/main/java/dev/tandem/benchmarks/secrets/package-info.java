/** Counts what the graph blanks in real repositories. */
package dev.tandem.benchmarks.secrets;
