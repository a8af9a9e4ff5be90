/** Agents, skills and agent classes, and loading them from Markdown files. */
package dev.tandem.core.agent;
