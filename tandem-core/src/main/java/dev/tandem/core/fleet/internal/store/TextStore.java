package dev.tandem.core.fleet.internal.store;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Long texts that an agent's state refers to by id, such as its waiting messages: one UTF-8 file each. */
public record TextStore(Path folder) {

    /** Stores a text durably, and returns its new id. */
    public String put(String text) throws IOException {
        String id = RandomNames.next(10);
        AtomicFiles.replace(Folders.createPrivate(folder).resolve(id), text.getBytes(UTF_8), DURABLE);
        return id;
    }

    public String get(String id) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(id)), UTF_8);
    }

    public void keepOnly(Set<String> ids) throws IOException {
        for (Path file : Folders.entries(folder)) {
            if (!ids.contains(file.getFileName().toString())) {
                Files.delete(file);
            }
        }
    }
}
