package dev.tandem.core.fleet.internal.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds programs as a shell does. */
public final class Programs {
    private Programs() {}

    /**
     * Searches a PATH. Its relative entries are skipped, so that a checked-out repository cannot supply the program.
     *
     * @param extensions the PATHEXT of Windows, or empty
     */
    public static Optional<Path> find(String name, String searchPath, String extensions) {
        for (String folder : searchPath.split(File.pathSeparator, -1)) {
            for (String extension : extensions.split(";", -1)) {
                try {
                    Path candidate = Path.of(folder, name + extension);
                    if (!folder.isEmpty() && candidate.isAbsolute() && isProgram(candidate)) {
                        return Optional.of(candidate);
                    }
                } catch (InvalidPathException e) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
