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

    /** A library that the build has put in this jar. */
    static @Nullable URL bundled(String libraryPath) {
        return NativeLibraries.class.getResource("/META-INF/tandem/" + libraryPath);
    }

    /** The copy is at {@link Platform#libraryPath} in a temporary folder. The loader should do no more than open it. */
    static <T> T load(String name, @Nullable URL library, Function<Path, T> loader) {
        Platform platform = Platform.current();
        if (library == null) {
            throw new IllegalStateException(
                    ("There is no native library of %s for %s on %s. Use a JVM for Linux or macOS "
                                    + "on x86-64 or AArch64, or one for Windows on x86-64.")
                            .formatted(name, System.getProperty("os.name"), platform.processor()));
        }
        try {
            byte[] content = read(library);
            try (TemporaryFolder folder = new TemporaryFolder()) {
                return loader.apply(folder.write(platform.libraryPath(name), content));
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new IllegalStateException(whyNotLoaded(name, e, Platform.MEMORY_MAPPINGS), e);
        }
    }

    /** Some of the libraries do load on musl, so it is blamed only after a failure. */
    static String whyNotLoaded(String name, Throwable failure, Path mappings) {
        String folder = "Set the system property java.io.tmpdir to a folder that is writable and not mounted noexec.";
        String musl = "It was built for glibc, and this JVM runs on musl, as on Alpine Linux. "
                + "Use a system or image with glibc, such as Debian or Ubuntu.";
        Throwable first = failure;
        while (first.getCause() != null) {
            first = first.getCause();
        }
        boolean blamesMusl = !(failure instanceof IOException) && Platform.isMusl(mappings);
        return "Cannot load the native library of %s from %s. %s The system said: %s"
                .formatted(name, System.getProperty("java.io.tmpdir"), blamesMusl ? musl : folder, first.getMessage());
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
