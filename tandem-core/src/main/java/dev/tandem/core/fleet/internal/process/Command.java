package dev.tandem.core.fleet.internal.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program to run.
 *
 * @param line the program's full path, then its arguments
 * @param wholeInput all that it will read, or empty if its input stays open
 */
public record Command(
        List<String> line, Path directory, Map<String, String> environment, Optional<String> wholeInput) {}
