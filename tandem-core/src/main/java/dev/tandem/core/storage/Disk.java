package dev.tandem.core.storage;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** Makes changes to folders durable. */
public final class Disk {
    private Disk() {}

    /** Creates a folder of {@code storage/}. A new {@code storage/} hides itself from git, and so from file tools. */
    public static void createStorageFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path storage = parent(folder);
        boolean isNew = !Files.isDirectory(storage);
        Files.createDirectories(folder);
        if (isNew) {
            Files.writeString(storage.resolve(".gitignore"), "*\n");
            syncFolder(parent(storage));
        }
        syncFolder(storage);
    }

    static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    /** This kind of channel is used because an interrupt does not close it. */
    static void syncFolder(Path folder) throws IOException {
        AsynchronousFileChannel channel;
        try {
            channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ);
        } catch (IOException windowsCannotOpenFolders) {
            return;
        }
        try (channel) {
            channel.force(true);
        }
    }
}
