package dev.tandem.release;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The source tree that these tests are part of. They run in their module's folder. */
public final class Checkout {
    public static final Path MODULE = Path.of("").toAbsolutePath();
    public static final Path ROOT = MODULE.getParent();
    public static final Path RESOURCES = MODULE.resolve("src/test/resources");

    private Checkout() {}

    /** Every file below a folder, in order. */
    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(each);
                }
            }
        }
    }

    /** Copies a folder's files into another, and gives that one. */
    public static Path copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy, REPLACE_EXISTING);
        }
        return to;
    }
}
