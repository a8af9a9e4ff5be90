package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads libraries that sit in jars, through a copy that exists only while the operating system opens it. */
public final class NativeLibraries {
    private NativeLibraries() {}

    /** The copy is at {@link Platform#libraryPath} in a temporary folder. The loader should do no more than open it. */
    static <T> T load(String name, @Nullable URL library, Function<Path, T> loader) {
        Platform platform = Platform.current();
        if (library == null) {
            throw new IllegalStateException("There is no native library of " + name + " for " + platform.system()
                    + " on " + platform.processor());
        }
        try {
            byte[] content = read(library);
            try (TemporaryFolder folder = new TemporaryFolder()) {
                return loader.apply(folder.write(platform.libraryPath(name), content));
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new IllegalStateException(
                    "Cannot load the native library of " + name + " from " + System.getProperty("java.io.tmpdir")
                            + ". Set the system property java.io.tmpdir to a folder that is writable and not mounted noexec.",
                    e);
        }
    }

    /** Reads a resource, and leaves no jar open. */
    public static byte[] read(URL resource) throws IOException {
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false);
        try (InputStream in = connection.getInputStream()) {
            return in.readAllBytes();
        }
    }
}
