package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import org.jspecify.annotations.Nullable;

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

    /** Written out for speed, as {@link NameIn} explains. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Link that
                && line == that.line
                && target == that.target
                && targetFile == that.targetFile
                && from == that.from
                && relation == that.relation
                && confidence == that.confidence
                && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * line + from) + targetFile) + target;
    }
}
