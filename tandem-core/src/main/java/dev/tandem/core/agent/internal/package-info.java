/** Matches tool names and checks rule patterns, for agent files and policies. */
package dev.tandem.core.agent.internal;
