package dev.tandem.core.session;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says which logs may have an open entry, so that finding those reads no other. Each has an empty file of its name in one
 * folder, made before the entry is saved and removed after the last is closed. The caller holds the log's lock.
 */
record OpenLogs(Path folder) {
    void add(String id) throws IOException {
        Path marker = folder.resolve(LogNames.of(id));
        if (Files.notExists(marker)) {
            StateFolders.create(folder);
            AtomicFiles.replace(marker, new byte[0], DURABLE);
        }
    }

    void remove(String id) throws IOException {
        Files.deleteIfExists(folder.resolve(LogNames.of(id)));
    }

    List<String> ids() {
        try (Stream<Path> markers = Files.list(folder)) {
            return markers.flatMap(marker -> LogNames.idOf(String.valueOf(marker.getFileName())).stream())
                    .toList();
        } catch (NoSuchFileException noneYet) {
            return List.of();
        } catch (IOException e) {
            throw new SessionStoreException("Cannot list the sessions: " + e, e);
        }
    }
}
