package dev.tandem.repograph.internal.render;

import java.util.List;

/** How one sort of item is put into lines. */
@FunctionalInterface
public interface Layout<T> {
    void addTo(AnswerText text, List<T> items);
}
