package dev.tandem.core.change;

import java.nio.file.Path;
import java.util.List;

/**
 * The files that an agent changed, each as it was before and after. Later edits do not alter it. Only Tandem implements
 * this interface.
 */
public interface Changes {
    /** The folder that the paths start from. */
    Path directory();

    /** The files that were created, modified or deleted, as sorted relative paths. */
    List<String> files();

    /**
     * A unified diff in git's form, or the empty text if nothing changed. A secret, binary or very large file is not
     * quoted: a line at the top that starts with {@code #} names it.
     */
    String diff();

    /**
     * Puts every file back as it was before, and returns those that it changed. A file that is already so is left alone,
     * so a second call does nothing. Git's index and branches are not touched.
     *
     * @throws UndoException if a file has been edited since, or cannot be put back. Then no file is changed
     */
    List<String> undo();
}
