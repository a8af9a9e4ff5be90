package dev.tandem.repograph.internal.language.facts;

import java.util.Optional;

/**
 * One immutable state of a repository, as resolvers see it. Files are numbered from 0 in the order of their paths,
 * which are relative to the root and use {@code /}. Safe for many threads.
 */
public interface Sources {
    int NO_FILE = -1;

    int size();

    String path(int file);

    /** The file at exactly this path, or {@link #NO_FILE}. */
    int file(String path);

    /** The files whose paths start with the prefix, ascending. */
    int[] filesUnder(String pathPrefix);

    /** The files whose last path segment is exactly this, ascending. */
    int[] filesNamed(String fileName);

    /**
     * The files that may define a symbol of this name, ascending. None is missed, but case is ignored and a few may
     * not, so check their facts.
     */
    int[] filesDefining(String name);

    /** The files whose text may hold the last identifier of this name, ascending. None is missed. */
    default int[] filesMentioning(String name) {
        return filesUnder("");
    }

    /** The id of the file's language. */
    String language(int file);

    /** Decoded on first use, and cached. */
    FileFacts facts(int file);

    /** The text of a build file, such as {@code tsconfig.json}. It comes from disk, so ask once and seldom. */
    Optional<String> text(int file);
}
