package dev.tandem.core.change;

import dev.tandem.core.change.internal.ChangeFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the folder that was given to {@code Tandem.Builder.changeDirectory}, from any process. Each call reads it anew. */
public final class ChangeRecords {
    private final Path folder;

    private ChangeRecords(Path folder) {
        this.folder = folder;
    }

    public static ChangeRecords in(Path folder) {
        return new ChangeRecords(folder.toAbsolutePath());
    }

    /**
     * The changes of the session's last run that changed a file. They are stored after each tool call, so the run may
     * still be going on, or may have been killed.
     *
     * @throws UncheckedIOException if the record is damaged or of a later version
     */
    public Optional<Changes> find(String sessionId) {
        try {
            return new ChangeFolder(folder, sessionId).read().map(Changes.class::cast);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot read the changes of session '%s': %s".formatted(sessionId, e.getMessage()), e);
        }
    }

    /** Deletes a session's record, if it has one. The workspace is not touched. */
    public void delete(String sessionId) {
        try {
            new ChangeFolder(folder, sessionId).delete();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete the changes of session '%s': %s".formatted(sessionId, e), e);
        }
    }
}
