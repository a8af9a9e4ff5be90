package dev.tandem.core.fleet;

import java.util.Optional;

/** Knows one coding CLI's options and output. The fleet does everything else. Safe for many threads. */
public interface CliDriver {
    /** The provider's name, in lower case. */
    String id();

    /** The program's file name. */
    default String program() {
        return id();
    }

    /**
     * Describes a run of the program. It must start and change nothing: a restarted host calls it again for a process
     * that is already running.
     *
     * @throws IllegalArgumentException if the request cannot be met. It is not tried again.
     */
    CliRun run(CliRequest request);

    /** A short run at spawn that only reports {@link CliOutput#contextWindow}, for a program whose turns do not. */
    default Optional<CliRun> probe(CliRequest request) {
        return Optional.empty();
    }
}
