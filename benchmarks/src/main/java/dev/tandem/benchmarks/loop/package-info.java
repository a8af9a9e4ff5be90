/** Measures the run loop's overhead. */
package dev.tandem.benchmarks.loop;
