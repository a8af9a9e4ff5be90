/** The {@code fleet} commands, which manage coding CLIs as agents. */
package dev.tandem.engine.fleet;
