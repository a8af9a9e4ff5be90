package dev.tandem.repograph.internal.history;

import java.util.List;

/** A change to some lines of a file, or to all of it if no lines are given. */
public record FileChange(String path, List<LineRange> lines) {
    public static FileChange whole(String path) {
        return new FileChange(path, List.of());
    }
}
