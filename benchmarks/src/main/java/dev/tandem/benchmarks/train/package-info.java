/** Cross-validates and trains the ranking models. */
package dev.tandem.benchmarks.train;
