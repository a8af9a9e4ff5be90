/**
 * The repo graph. Start at {@link dev.tandem.repograph.RepoGraph}.
 *
 * <p>Paths are relative to the root, with {@code /} between segments. Lines start at 1, and ranges of lines are
 * inclusive. Results are immutable. Later releases may add methods to the result interfaces, so do not implement them.
 */
package dev.tandem.repograph;
