/** Runs each query on the current state of the tree, for both the Java API and the tools. */
package dev.tandem.repograph.internal.query;
