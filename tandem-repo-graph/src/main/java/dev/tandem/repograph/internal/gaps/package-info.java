/** Says what an answer may be missing: files that were skipped, and names or paths that do not exist. */
package dev.tandem.repograph.internal.gaps;
