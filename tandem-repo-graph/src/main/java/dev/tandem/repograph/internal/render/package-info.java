/** Puts answers into lines of text within a budget, the same for the library, the commands and MCP. */
package dev.tandem.repograph.internal.render;
