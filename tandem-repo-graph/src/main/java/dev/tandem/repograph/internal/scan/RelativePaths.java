package dev.tandem.repograph.internal.scan;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.OutsideWorkspaceException;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.nio.file.InvalidPathException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns paths as callers write them into those that the graph uses. The root is the empty path. */
public record RelativePaths(Workspace workspace) {
    /** Takes {@code ./}, doubled and trailing slashes, backslashes, and absolute paths. Empty if it leads outside. */
    public Optional<String> tryClean(String written) {
        try {
            boolean literal = written.contains("\\") && workspace.stat(written).isPresent();
            String path = literal ? written : written.replace('\\', '/');
            String root = FileNames.prefix(workspace.root()).replace('\\', '/');
            if (path.equals("/") || path.startsWith(root)) {
                return withoutDots(path.equals("/") ? "" : path.substring(root.length()));
            }
            boolean absolute = path.startsWith("/") || path.matches("(?s)[A-Za-z]:/.*");
            return absolute ? Optional.of(workspace.relative(workspace.confine(path))) : withoutDots(path);
        } catch (OutsideWorkspaceException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> withoutDots(String path) {
        return path.indexOf(0) >= 0 ? Optional.empty() : RepoPaths.normalize(path);
    }

    public String clean(String written) {
        return tryClean(written)
                .orElseThrow(() -> new IllegalArgumentException("%s is not a path inside the repository %s"
                        .formatted(written, FileNames.text(workspace.root()))));
    }

    public List<String> clean(Collection<String> written) {
        return written.stream().map(this::clean).toList();
    }

    public Scope scope(Collection<String> written) {
        return new Scope(Set.copyOf(clean(written)));
    }
}
