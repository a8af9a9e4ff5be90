package dev.tandem.core.fleet;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What restoring a {@link Snapshot} did. Files that were already as it has them are in no list. */
public final class Restoration {
    private final List<String> restored;
    private final List<String> overwritten;
    private final Optional<Snapshot> backup;
    private final List<String> conflicts;
    private final Map<String, String> failures;

    Restoration(
            List<String> restored,
            List<String> overwritten,
            Optional<Snapshot> backup,
            List<String> conflicts,
            Map<String, String> failures) {
        this.overwritten = overwritten.stream().sorted().toList();
        this.backup = backup;
        this.restored = restored.stream().sorted().toList();
        this.conflicts = conflicts.stream().sorted().toList();
        this.failures = Collections.unmodifiableMap(new TreeMap<>(failures));
    }

    /** The paths that were written or deleted. */
    public List<String> restored() {
        return restored;
    }

    /** The restored paths that held other work, which {@link #backup} has. */
    public List<String> overwritten() {
        return overwritten;
    }

    /** A new snapshot of the files that were about to be replaced or deleted, if any were. Restore it to get them back. */
    public Optional<Snapshot> backup() {
        return backup;
    }

    /** The paths that hold other work, and were left alone. */
    public List<String> conflicts() {
        return conflicts;
    }

    /** The paths that could not be restored, each with the reason. */
    public Map<String, String> failures() {
        return failures;
    }
}
