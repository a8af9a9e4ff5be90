/** The inputs that all rankers share: statistics of the repository, and where a task matches it. */
package dev.tandem.repograph.internal.rank;
