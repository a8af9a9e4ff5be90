package dev.tandem.core.internal.workspace;

/** Is told of every place in which a change could alter a listing, each before it is read. */
public interface FolderVisitor {
    /** A folder whose files git is asked for: the root, or a submodule. The path is empty or ends in a slash. */
    void repository(String folder);

    /** A folder in which a new file could be listed, even if none is now. The path is empty or ends in a slash. */
    void folder(String folder);
}
