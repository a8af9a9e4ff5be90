package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.files.Digests;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files as one session's model last read or wrote them, so that {@code write} never replaces someone else's work.
 *
 * @param views belongs to the session and outlives a run. It is not stored, so after a restart the model reads again.
 */
public record SeenFiles(Map<Path, View> views, Rule rule) {
    /** One content of a file, and those of its lines that the model has not been shown. They count from 1. */
    public record View(String hash, BitSet unseenLines) {
        static View whole(byte[] content) {
            return new View(Digests.sha256(content), new BitSet());
        }
    }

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
        views.put(file.path(), View.whole(content));
    }

    /** Adds a page to those of the same content that were shown before. */
    void notePage(WorkspaceFile file, byte[] content, int firstLine, int lastLine, int lines) {
        BitSet unseen = new BitSet();
        unseen.set(1, lines + 1);
        unseen.clear(firstLine, lastLine + 1);
        views.merge(file.path(), new View(Digests.sha256(content), unseen), (before, page) -> {
            if (before.hash().equals(page.hash())) {
                unseen.and(before.unseenLines());
            }
            return page;
        });
    }

    /** An edit does not show the rest of the file, so it counts only if the model had seen all of it before. */
    void noteEdit(WorkspaceFile file, byte[] before, byte[] after) {
        views.replace(file.path(), View.whole(before), View.whole(after));
    }

    /** Throws an {@link IllegalArgumentException} for the model if replacing this content could lose someone's work. */
    void checkReplaceable(WorkspaceFile file, byte[] content) {
        View seen = views.get(file.path());
        View now = View.whole(content);
        if (rule == Rule.ANY || content.length == 0 || now.equals(seen)) {
            return;
        }
        if (seen != null && seen.hash().equals(now.hash())) {
            throw new IllegalArgumentException(
                    "You have not seen all of %s. Nothing was written. Read on from line %d, or use edit."
                            .formatted(file.name(), seen.unseenLines().nextSetBit(0)));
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
