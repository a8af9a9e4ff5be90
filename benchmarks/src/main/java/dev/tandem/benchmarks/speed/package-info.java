/** Compares indexing and query times with CodeGraph. */
package dev.tandem.benchmarks.speed;
