/** The {@code mcp} command, which serves the repo tools over standard input and output. */
package dev.tandem.engine.mcp;
