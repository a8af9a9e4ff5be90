/** Checks that the graph recovers from kills, damaged files, full disks and interrupts. */
package dev.tandem.benchmarks.survival;
