package dev.tandem.core.change;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An undo that was refused, and changed nothing. The message gives the cause for each file. */
public final class UndoException extends RuntimeException {
    private final List<String> files;

    /** {@code causes} says, for each path, why it cannot be put back. */
    public UndoException(Map<String, String> causes) {
        super(new TreeMap<>(causes)
                .entrySet().stream()
                        .map(cause -> cause.getKey() + ": " + cause.getValue())
                        .collect(Collectors.joining("\n  ", "Nothing was undone.\n  ", "")));
        this.files = causes.keySet().stream().sorted().toList();
    }

    /** The paths that stood in the way, sorted. */
    public List<String> files() {
        return files;
    }
}
