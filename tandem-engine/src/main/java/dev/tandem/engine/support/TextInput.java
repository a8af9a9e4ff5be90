package dev.tandem.engine.support;

import dev.tandem.core.internal.workspace.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text that a command is given in a file or on standard input, as an editor or a shell may have saved it. */
public final class TextInput {
    private static final int MAX_BYTES = 16 << 20;

    private TextInput() {}

    public static String fromStandardInput() throws IOException {
        return read(System.in, "standard input");
    }

    public static String fromFile(Path file) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new IOException("cannot read " + file + ": it is missing, a folder or unreadable");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        }
    }

    private static String read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IOException(name + " holds more than 16 MiB");
        }
        return TextFile.decode(bytes)
                .map(TextFile::text)
                .filter(text -> text.indexOf(0) < 0)
                .orElseThrow(() -> new IOException(name + " is not text"));
    }
}
