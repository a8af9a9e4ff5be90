/** Gathers the repository context that a planning run starts from, and records it. */
package dev.tandem.core.run.internal.plan;
