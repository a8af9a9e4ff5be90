/** What the benchmarks share; each subpackage with a {@code Main} is one benchmark. */
package dev.tandem.benchmarks;
