package dev.tandem.engine.support;

import java.nio.file.Path;
import java.util.Optional;

/** Folders that the environment names. */
public final class Environment {
    private Environment() {}

    /** Empty if the variable is unset or blank. */
    public static Optional<Path> path(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }

    public static Path home() {
        return path("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
    }
}
