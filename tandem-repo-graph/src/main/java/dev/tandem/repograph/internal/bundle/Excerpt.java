package dev.tandem.repograph.internal.bundle;

import java.util.SortedMap;

/**
 * Lines that are quoted or left out together, with the signatures that they stand under.
 *
 * @param lines their text, by number
 */
record Excerpt(String path, SortedMap<Integer, String> lines) {}
