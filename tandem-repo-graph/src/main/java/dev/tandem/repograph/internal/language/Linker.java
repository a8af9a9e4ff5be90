package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.List;

/**
 * Resolves the uses in one state of a repository. Making one costs nothing: it looks only at the files that a question
 * leads to. Answers depend on the {@link Sources} alone, never on the order of questions. Safe for many threads.
 */
public interface Linker {
    /** The file's imports that lead to files of the repository. Cheap enough to ask of every file. */
    List<Link> imports(int file);

    /** The file's calls, references and supertypes that lead to definitions in the repository, in source order. */
    List<Link> uses(int file);

    /** The build files that could not be understood, each as {@code path: cause}, sorted. */
    List<String> problems();
}
