/** Stores an agent's events, state and waiting messages. */
package dev.tandem.core.fleet.internal.store;
