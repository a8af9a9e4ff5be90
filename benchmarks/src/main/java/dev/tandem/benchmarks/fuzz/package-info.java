/** Fuzzes the readers of untrusted input. */
package dev.tandem.benchmarks.fuzz;
