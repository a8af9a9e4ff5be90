/** Scores the calls of Python, Go and Kotlin against Pyright, go/types and compiled classes. */
package dev.tandem.benchmarks.calls;
