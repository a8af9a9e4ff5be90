package dev.tandem.repograph.internal.syntax;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * A private folder in {@code java.io.tmpdir}, for code that must be a file while it is being loaded.
 *
 * <p>A process that is killed in that moment cannot delete the folder, and Windows cannot delete a loaded library. So
 * each process also deletes the user's old folders, once.
 */
public final class TemporaryFolder implements AutoCloseable {
    private static final String PREFIX = "tandem-loading-";
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(5);
    private static final AtomicBoolean SWEPT = new AtomicBoolean();

    private final Path path;

    public TemporaryFolder() throws IOException {
        path = Files.createTempDirectory(PREFIX).toAbsolutePath();
    }

    public Path path() {
        return path;
    }

    /** Writes a file at a relative path, and returns where it is. */
    public Path write(String name, byte[] content) throws IOException {
        Path file = path.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        // Streams, unlike channels, are not closed by an interrupt.
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(content);
        }
        return file;
    }

    @Override
    public void close() {
        try {
            UserPrincipal user = Files.getOwner(path);
            delete(path);
            if (!SWEPT.getAndSet(true)) {
                deleteAbandoned(user);
            }
        } catch (IOException | UncheckedIOException | DirectoryIteratorException e) {
            System.getLogger(TemporaryFolder.class.getName()).log(System.Logger.Level.DEBUG, "Cannot tidy up", e);
        }
    }

    private void deleteAbandoned(UserPrincipal user) throws IOException {
        Instant cutoff = Instant.now().minus(ABANDONED_AFTER);
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                Objects.requireNonNull(path.getParent()),
                each -> String.valueOf(each.getFileName()).startsWith(PREFIX))) {
            for (Path folder : folders) {
                if (Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)
                        && Files.getLastModifiedTime(folder).toInstant().isBefore(cutoff)) {
                    delete(folder);
                }
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }
}
