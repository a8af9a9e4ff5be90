/** Runs coding CLIs as supervised agents that outlive their host. Start at {@link dev.tandem.core.fleet.Fleet}. */
package dev.tandem.core.fleet;
