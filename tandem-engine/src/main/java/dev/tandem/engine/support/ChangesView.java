package dev.tandem.engine.support;

import dev.tandem.core.change.Changes;
import java.util.List;
import java.util.Optional;

/** Changes as JSON, the same on the command line and over HTTP. */
public record ChangesView(List<String> files, String diff) {
    public static ChangesView of(Optional<Changes> changes) {
        return changes.map(found -> new ChangesView(found.files(), found.diff()))
                .orElseGet(() -> new ChangesView(List.of(), ""));
    }
}
