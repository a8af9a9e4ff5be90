/** The tools that Tandem is compared with, and helpers to run them. */
package dev.tandem.benchmarks.peer;
