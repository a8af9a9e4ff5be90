/** Reads the YAML front matter of Markdown files, and tolerates common mistakes in it. */
package dev.tandem.core.internal.frontmatter;
