package dev.tandem.repograph.spi;

import java.util.List;

/**
 * Adds a programming language to the repo graph. List the implementation in {@code
 * META-INF/services/dev.tandem.repograph.spi.LanguageProvider}, or with {@code provides}, and put its jar beside
 * Tandem's. One instance is called from many threads at once.
 */
public interface LanguageProvider {
    /** Lower-case letters, digits and hyphens, such as {@code lua}. No other language or format may have it. */
    String id();

    /** The extensions of the language's files, without the dot. No other language or format may have them. */
    List<String> extensions();

    /**
     * The tree-sitter grammar, named as in its entry point, {@code tree_sitter_<name>}. Unless Tandem bundles it, its
     * library is the resource {@code lib/<processor>-<system>-tree-sitter-<name>.<extension>} of this class's loader,
     * which is where the {@code io.github.bonede} jars keep theirs.
     */
    default String grammar() {
        return id();
    }

    /** Raise it whenever {@link #read} would say something else about some file, so that stored indexes are rebuilt. */
    default int revision() {
        return 1;
    }

    /**
     * Describes one file. What it says must depend on the tree alone, because it is cached by the file's content. If it
     * throws, the file is listed as skipped, and other files go on.
     */
    void read(SyntaxNode root, Outline outline);

    /**
     * The paths that an import may mean, best first; the first that is a file of the repository is taken. All paths are
     * relative to the repository's root and use {@code /}. They may hold {@code .} and {@code ..}. It may be called on any thread, also between queries.
     */
    default List<String> importedPaths(String importingPath, String target) {
        return List.of();
    }
}
