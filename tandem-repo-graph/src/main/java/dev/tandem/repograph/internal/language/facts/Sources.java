package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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

    /** The file that a relative path leads to from a folder, or {@link #NO_FILE}. */
    default int file(String folder, String relative) {
        return RepoPaths.resolve(folder, relative).map(this::file).orElse(NO_FILE);
    }

    /** The first file that has one of these names in the folder or, failing that, above it; or {@link #NO_FILE}. */
    default int nearest(String folder, List<String> names) {
        for (String above : RepoPaths.upwards(folder)) {
            for (String name : names) {
                int file = file(RepoPaths.child(above, name));
                if (file != NO_FILE) {
                    return file;
                }
            }
        }
        return NO_FILE;
    }

    /** The folder that holds the file. */
    default String folder(int file) {
        return RepoPaths.parent(path(file));
    }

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

    /** The files that may have the key among their {@link FileFacts#indexKeys}, ascending. None is missed. */
    default int[] filesListedUnder(String key) {
        return IntStream.range(0, size())
                .filter(file -> facts(file).indexKeys().contains(key))
                .toArray();
    }

    default Definition definition(int file, int index) {
        return facts(file).definitions().get(index);
    }

    /** The id of the file's language. */
    String language(int file);

    /** Decoded on first use, and cached. */
    FileFacts facts(int file);

    /** The text of a build file, such as {@code tsconfig.json}. It comes from disk, so ask once and seldom. */
    Optional<String> text(int file);
}
