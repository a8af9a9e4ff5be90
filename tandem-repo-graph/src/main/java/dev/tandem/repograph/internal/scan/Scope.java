package dev.tandem.repograph.internal.scan;

import dev.tandem.core.internal.workspace.Workspace;
import java.util.Set;

/** The files and folders that an answer keeps to, as clean relative paths. The empty path is the root. */
public record Scope(Set<String> paths) {
    public static final Scope ALL = new Scope(Set.of(""));

    public boolean covers(String path) {
        return paths.contains("") || Workspace.isWithin(path, paths);
    }
}
