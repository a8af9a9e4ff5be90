/** Runs agents: the loop of model calls and tool calls, with its policy, limits, approvals, subagents and events. */
package dev.tandem.core.run;
