/** Ranks the tests of some changed files. */
package dev.tandem.repograph.internal.rank.test;
