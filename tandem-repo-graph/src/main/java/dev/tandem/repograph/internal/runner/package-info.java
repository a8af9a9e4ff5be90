/** Writes the commands that run given tests, from the build files around them, and never runs one. */
package dev.tandem.repograph.internal.runner;
