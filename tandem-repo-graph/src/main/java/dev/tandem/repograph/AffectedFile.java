package dev.tandem.repograph;

import java.util.List;

/** A file that a change may affect. */
public interface AffectedFile {
    String path();

    int line();

    Relation relation();

    String reason();

    Confidence confidence();

    /** The edges from this file to the change. Empty if the evidence is of another sort, such as a name or history. */
    List<Edge> chain();
}
