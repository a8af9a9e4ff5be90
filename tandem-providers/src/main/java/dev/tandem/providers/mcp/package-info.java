/** Offers an MCP server's tools to agents. */
package dev.tandem.providers.mcp;
