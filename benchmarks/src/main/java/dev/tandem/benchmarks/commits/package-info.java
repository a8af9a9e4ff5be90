/** Draws cases about templates, style sheets, SQL and config from a repository's own commits. */
package dev.tandem.benchmarks.commits;
