package dev.tandem.benchmarks.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The folder in which a target writes its input, for code that reads files. */
final class Scratch {
    static final String PROPERTY = "tandem.fuzz.scratch";

    private Scratch() {}

    /** The folder of this name, with nothing left in it from an earlier input. */
    static Path empty(String name) {
        Path folder = Path.of(System.getProperty(PROPERTY), name).toAbsolutePath();
        try {
            if (Files.exists(folder)) {
                try (Stream<Path> files = Files.walk(folder)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(file);
                    }
                }
            }
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.resolve("..").normalize());
        return Files.write(file, content);
    }
}
