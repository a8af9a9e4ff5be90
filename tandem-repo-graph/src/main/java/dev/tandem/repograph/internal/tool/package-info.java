/** Defines the {@code repo.*} tools: their arguments, scopes and JSON. */
package dev.tandem.repograph.internal.tool;
