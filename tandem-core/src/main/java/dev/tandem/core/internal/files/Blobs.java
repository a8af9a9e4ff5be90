package dev.tandem.core.internal.files;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Copies of files in a private folder. Each content is stored once, under its SHA-256. */
public record Blobs(Path folder) {
    /** Stores the content durably, and returns its hash. */
    public String put(byte[] content) throws IOException {
        String hash = Digests.sha256(content);
        if (!has(hash)) {
            AtomicFiles.replace(Folders.createPrivate(folder).resolve(hash), content, DURABLE);
        }
        return hash;
    }

    public boolean has(String hash) {
        return hash.matches("[0-9a-f]{64}") && Files.exists(folder.resolve(hash));
    }

    /** The content, once it is checked against its hash. */
    public byte[] get(String hash) throws IOException {
        byte[] content = has(hash) ? Files.readAllBytes(folder.resolve(hash)) : null;
        if (content == null || !Digests.sha256(content).equals(hash)) {
            throw new IOException("the saved copy is damaged");
        }
        return content;
    }

    public void keepOnly(Set<String> hashes) throws IOException {
        for (Path file : Folders.entries(folder)) {
            if (!hashes.contains(file.getFileName().toString())) {
                Files.delete(file);
            }
        }
    }
}
