/** Merges, indexes and ranks memories for every built-in store. */
package dev.tandem.core.memory.internal;
