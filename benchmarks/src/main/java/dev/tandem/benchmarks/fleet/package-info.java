/** Measures a fleet whose processes are killed at random. */
package dev.tandem.benchmarks.fleet;
