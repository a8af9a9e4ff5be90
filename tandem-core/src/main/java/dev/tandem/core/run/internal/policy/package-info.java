/** Decides whether a tool call is allowed, needs approval or is denied. */
package dev.tandem.core.run.internal.policy;
