package dev.tandem.repograph;

import java.util.List;

/** A bounded answer that says what it left out. */
public interface Results<T> {
    /** Best first. */
    List<T> items();

    /** How many more were found past the limit. */
    int omitted();

    /** How many more were found outside the query's scope. */
    int outsideScope();

    TreeState state();
}
