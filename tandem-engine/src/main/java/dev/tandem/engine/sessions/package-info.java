/** The {@code sessions} command, and every command's access to stored sessions. */
package dev.tandem.engine.sessions;
