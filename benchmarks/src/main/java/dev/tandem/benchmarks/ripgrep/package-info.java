/** Compares bundles with ripgrep on a large tree. */
package dev.tandem.benchmarks.ripgrep;
