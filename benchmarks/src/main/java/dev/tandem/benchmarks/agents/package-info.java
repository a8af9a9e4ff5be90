/** Checks that public collections of agent files load intact. */
package dev.tandem.benchmarks.agents;
