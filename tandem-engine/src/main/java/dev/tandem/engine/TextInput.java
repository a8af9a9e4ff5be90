package dev.tandem.engine;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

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
        String text = new String(bytes, charset(bytes)).replaceFirst("^\uFEFF", "");
        if (text.indexOf(0) >= 0) {
            throw new IOException(name + " is not text");
        }
        return text.replace("\r\n", "\n");
    }

    private static Charset charset(byte[] bytes) {
        if (bytes.length > 1 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1) { // FE FF, or FF FE
            return UTF_16;
        }
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes) ? UTF_8 : Charset.forName("windows-1252");
    }
}
