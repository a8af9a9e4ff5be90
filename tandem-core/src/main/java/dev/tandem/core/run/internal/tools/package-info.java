/** The built-in tools: files, search, the shell, skills and memory. */
package dev.tandem.core.run.internal.tools;
