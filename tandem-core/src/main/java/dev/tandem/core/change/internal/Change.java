package dev.tandem.core.change.internal;

/**
 * One file, before an agent's first change to it and after its last.
 *
 * @param mixed whether someone else edited the file between two of the agent's changes
 */
record Change(String path, FileState before, FileState after, boolean mixed) {
    /** The change after the agent has also turned {@code from} into {@code to}. */
    Change then(FileState from, FileState to) {
        return new Change(path, before, to, mixed || !after.isSame(from));
    }

    long size() {
        return before.size() + after.size();
    }
}
