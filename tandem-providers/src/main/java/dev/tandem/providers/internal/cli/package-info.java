/** Starts Claude Code, Codex and OpenCode, and parses their output. */
package dev.tandem.providers.internal.cli;
