/** Compares symbols with those of Universal Ctags. */
package dev.tandem.benchmarks.ctags;
