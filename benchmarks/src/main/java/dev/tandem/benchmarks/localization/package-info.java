/** Scores the ranking on real bug reports. */
package dev.tandem.benchmarks.localization;
