/** How the {@code bash} tool starts its commands, and a sandbox for them. */
package dev.tandem.core.shell;
