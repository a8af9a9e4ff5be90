/** Scores JavaScript and TypeScript edges against the TypeScript compiler. */
package dev.tandem.benchmarks.tsc;
