/** Small host programs for agent files, sessions, memory, the window and the fleet. */
package dev.tandem.examples;
