package dev.tandem.engine.serve.store;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files that only their owner can read, and that a crash leaves whole. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes a folder for its owner alone, which git ignores. */
    public static Path folder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder.resolveSibling(""));
            Files.createDirectories(folder);
            restrict(folder, "rwx------");
            Files.writeString(folder.resolve(".gitignore"), "*\n");
        }
        return folder;
    }

    /** Sets POSIX permissions, where there are such. */
    public static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }

    public static void replace(Path file, byte[] content) throws IOException {
        // A temporary file is its owner's alone from the start.
        Path draft = Files.createTempFile(file.resolveSibling(""), ".draft", "");
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(content);
                out.getFD().sync();
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
