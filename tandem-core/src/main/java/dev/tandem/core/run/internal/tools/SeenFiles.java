package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.files.Digests;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files as one session's model last read or wrote them, so that {@code write} never replaces someone else's work.
 *
 * @param hashes belongs to the session and outlives a run. It is not stored, so after a restart the model reads again.
 */
public record SeenFiles(Map<Path, String> hashes, Rule rule) {
    /** Which existing files {@code write} may replace. */
    public enum Rule {
        /** Those that the model has seen as they are now. */
        SEEN,
        /** Also those that it never saw. For an agent that has no {@code read} tool. */
        SEEN_OR_UNKNOWN,
        /** For the host's own calls, outside any session. */
        ANY
    }

    /** Lets {@code write} replace any file. */
    public static SeenFiles unchecked() {
        return new SeenFiles(new ConcurrentHashMap<>(), Rule.ANY);
    }

    void note(WorkspaceFile file, byte[] content) {
        hashes.put(file.path(), Digests.sha256(content));
    }

    /** An edit does not show the rest of the file, so it counts only if the model had seen the file before it. */
    void noteEdit(WorkspaceFile file, byte[] before, byte[] after) {
        hashes.replace(file.path(), Digests.sha256(before), Digests.sha256(after));
    }

    /** Throws an {@link IllegalArgumentException} for the model if replacing this content could lose someone's work. */
    void checkReplaceable(WorkspaceFile file, byte[] content) {
        String seen = hashes.get(file.path());
        if (rule == Rule.ANY || content.length == 0 || Digests.sha256(content).equals(seen)) {
            return;
        }
        if (seen != null) {
            throw new IllegalArgumentException(
                    "%s has changed since you last saw it. Nothing was written. Read it again, and keep the changes."
                            .formatted(file.name()));
        }
        if (rule == Rule.SEEN) {
            throw new IllegalArgumentException(
                    "%s exists, and may hold text that you have not seen. Nothing was written. Read it first."
                            .formatted(file.name()));
        }
    }
}
