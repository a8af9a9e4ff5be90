/** Finds the keys, headings and secrets in config files, scripts and documents. */
package dev.tandem.repograph.internal.language.data;
