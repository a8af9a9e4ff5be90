package dev.tandem.repograph.language;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;

/**
 * A resolved use: a place in one file that leads to a file, or to a definition in it.
 *
 * @param from the index of the innermost definition that holds the use, or {@link #WHOLE_FILE}
 * @param name an import's text, or the name as the use writes it
 * @param target the index of the definition in {@code targetFile}, or {@link #WHOLE_FILE}
 */
public record Link(
        Relation relation, int from, int line, String name, int targetFile, int target, Confidence confidence) {
    public static final int WHOLE_FILE = -1;

    /** An import that leads to a whole file. */
    public static Link of(Import written, int targetFile, Confidence confidence) {
        return new Link(Relation.IMPORTS, WHOLE_FILE, written.line(), written.target(), targetFile, WHOLE_FILE, confidence);
    }
}
