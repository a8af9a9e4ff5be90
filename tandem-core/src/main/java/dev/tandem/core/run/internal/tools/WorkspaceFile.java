package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a model named, confined to the workspace. An {@link IllegalArgumentException} is an error for the model. */
final class WorkspaceFile {
    static final int MAX_BYTES = 16 << 20;

    private final Workspace workspace;
    private final Path path;
    private final String name;

    WorkspaceFile(Workspace workspace, String given) {
        this.workspace = workspace;
        this.path = workspace.confine(given);
        this.name = workspace.relative(path);
    }

    Path path() {
        return path;
    }

    String name() {
        return name.isEmpty() ? "." : name;
    }

    /** One monitor for the file in the whole JVM, whichever workspace, session or class loader reaches it. */
    Object lock() {
        return ("tandem-edit:" + FileNames.text(path)).intern();
    }

    boolean exists() {
        return Files.exists(path);
    }

    byte[] bytes() throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new IllegalArgumentException(name()
                    + (!exists()
                            ? " does not exist"
                            : Files.isDirectory(path) ? " is a folder" : " is not a regular file"));
        }
        if (Files.size(path) > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "%s has %d bytes; the limit is %d MB".formatted(name, Files.size(path), MAX_BYTES >> 20));
        }
        return workspace.read(name, MAX_BYTES);
    }

    TextFile decode(byte[] bytes) {
        return TextFile.decode(bytes).orElseThrow(() -> new IllegalArgumentException(name + " is a binary file"));
    }

    static IllegalArgumentException tooLarge() {
        return new IllegalArgumentException("The file would be larger than %d MB".formatted(MAX_BYTES >> 20));
    }

    /** Replaces the file in one step, so that a crash or a full disk leaves the old one whole. */
    void replace(byte[] bytes) throws IOException {
        if (bytes.length > MAX_BYTES) {
            throw tooLarge();
        }
        if (exists() && !Files.isWritable(path)) {
            throw new IllegalArgumentException(name + " is read-only");
        }
        AtomicFiles.replaceUserFile(path, bytes);
    }
}
