/** Builds a context bundle, and fits its Markdown to a budget. */
package dev.tandem.repograph.internal.bundle;
