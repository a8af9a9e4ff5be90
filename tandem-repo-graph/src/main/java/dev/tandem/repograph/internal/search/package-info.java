/** Finds text and symbols. */
package dev.tandem.repograph.internal.search;
