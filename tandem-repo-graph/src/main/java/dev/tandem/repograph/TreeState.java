package dev.tandem.repograph;

import java.util.Optional;

/** The state of the tree that a result describes. */
public interface TreeState {
    /** Equal for equal paths and contents, and otherwise different. */
    String fingerprint();

    /** The commit that was checked out, if the root is in a git repository that has one. */
    Optional<String> commit();

    /**
     * Whether the tree is known to have moved on by now: another commit is checked out, or a file that the answer names has
     * changed since. False is no proof that nothing else has changed; to be sure, ask the graph again.
     */
    boolean isStale();
}
