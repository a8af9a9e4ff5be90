/** Scores our edges against what a compiler says of the same lines. */
package dev.tandem.benchmarks.oracle;
