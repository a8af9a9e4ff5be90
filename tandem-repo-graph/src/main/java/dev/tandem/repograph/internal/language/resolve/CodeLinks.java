package dev.tandem.repograph.internal.language.resolve;

import java.util.List;

/** The links that a file's language makes. */
public interface CodeLinks {
    /** The file's imports that lead to files of the repository. Cheap enough to ask of every file. */
    List<Link> imports(int file);

    /** The file's calls, references and supertypes that lead to definitions in the repository, in source order. */
    List<Link> uses(int file);
}
