package dev.tandem.repograph.internal.language.base;

import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Optional;

/** A programming language: which files it covers, how to read their syntax trees, and how to resolve their names. */
public interface Language {
    String id();

    /** In lower case, without the dot. */
    List<String> extensions();

    /** Whole file names, in lower case, such as {@code rakefile}. */
    default List<String> fileNames() {
        return List.of();
    }

    Grammar grammar();

    /** Raise it whenever {@link #extract} would give other facts for some file, so that stored ones are dropped. */
    default int revision() {
        return 1;
    }

    /** Languages whose files can use each other's symbols share a family, and one resolver. */
    default String family() {
        return id();
    }

    /**
     * The text that the grammar is given, for a language that must first blank out what its grammar trips over. Every
     * byte keeps its offset, lines are counted in the original, and the argument is left as it is.
     */
    default byte[] prepare(byte[] utf8) {
        return utf8;
    }

    /** The code of another language that a file holds, with all else blanked. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Embedded(Language language, byte[] utf8) {}

    /** What to read in place of the file, for a format that only wraps code. */
    default Optional<Embedded> embedded(byte[] utf8) {
        return Optional.empty();
    }

    /** Walks one file's tree. Called from many threads at once. */
    void extract(Node root, FactsBuilder facts);

    /** Called once for each family and state of the repository, when the first of its files is asked about. */
    Resolver resolver(Project project);
}
