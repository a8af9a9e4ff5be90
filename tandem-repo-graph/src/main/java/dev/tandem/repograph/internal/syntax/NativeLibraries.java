package dev.tandem.repograph.internal.syntax;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the operating system a file to load for a library that sits in a jar, and leaves none behind. */
final class NativeLibraries {
    private NativeLibraries() {}

    static <T> T load(String name, @Nullable URL library, Function<Path, T> loader) {
        if (library == null) {
            Platform platform = Platform.current();
            throw new IllegalStateException("There is no native library of " + name + " for " + platform.system()
                    + " on " + platform.processor());
        }
        try {
            Path copy = Files.createTempFile(
                    "tandem-" + name, "." + Platform.current().extension());
            try {
                copy(library, copy);
                return loader.apply(copy);
            } finally {
                // Windows keeps a loaded library's file locked.
                if (!copy.toFile().delete()) {
                    copy.toFile().deleteOnExit();
                }
            }
        } catch (IOException | RuntimeException | UnsatisfiedLinkError e) {
            throw failure(name, e);
        }
    }

    static IllegalStateException failure(String name, Throwable cause) {
        return new IllegalStateException(
                "Cannot load the native library of " + name + " from " + System.getProperty("java.io.tmpdir")
                        + ". Set the system property java.io.tmpdir to a folder that is writable and not mounted noexec.",
                cause);
    }

    /** Leaves no jar open once the stream is closed. */
    static InputStream open(URL library) throws IOException {
        URLConnection connection = library.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    /** Streams, unlike channels, are not closed by an interrupt. */
    private static void copy(URL library, Path target) throws IOException {
        try (InputStream in = open(library);
                OutputStream out = new FileOutputStream(target.toFile())) {
            in.transferTo(out);
        }
    }
}
