package dev.tandem.repograph;

/** One line of a file's outline, or of a folder's map. */
public interface OutlineEntry {
    /** A file has the first three kinds, and a folder the others. Give a switch a {@code default}. */
    enum Kind {
        SYMBOL,
        CONFIG_KEY,
        HEADING,
        /** A folder with a build file, or else one that holds a good part of the files. */
        MODULE,
        /** A main function, or a file that a program or package starts from. */
        ENTRY_POINT,
        USED_TYPE,
        USED_FUNCTION
    }

    Kind kind();

    /** A file, or a module's folder. */
    String path();

    /** 0 for a module. */
    int startLine();

    /** 0 for a module. */
    int endLine();

    /** How many entries of the same file enclose it. */
    int depth();

    /** A signature, a key, a heading, or a few words on a module. */
    String label();

    /** How many files a module holds, or how many use a type or function; otherwise 0. */
    int files();
}
