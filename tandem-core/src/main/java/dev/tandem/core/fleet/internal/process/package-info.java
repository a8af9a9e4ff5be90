/** Starts an agent's processes, follows their output, finds them again and ends them. */
package dev.tandem.core.fleet.internal.process;
