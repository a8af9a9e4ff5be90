package dev.tandem.core.internal.workspace;

import java.nio.file.Path;

/** A path leads out of the workspace, by its name or through a link. */
public final class OutsideWorkspaceException extends IllegalArgumentException {
    OutsideWorkspaceException(String path, Path root) {
        super("%s is outside the workspace %s".formatted(path, FileNames.text(root)));
    }
}
