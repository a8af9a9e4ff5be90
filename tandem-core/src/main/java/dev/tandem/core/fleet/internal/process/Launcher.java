package dev.tandem.core.fleet.internal.process;

import java.io.IOException;
import java.util.Optional;

/** Makes one agent's processes, and finds them again. */
public interface Launcher {
    /** Readies a process. Record its name before {@link Child#begin()}, so that no program runs unrecorded. */
    Child prepare(Command command) throws IOException;

    /**
     * Finds the named process, alive or not, and reads on from the offset.
     *
     * @param inputs how many inputs were recorded; those among them that never arrived are delivered now
     */
    Child reattach(String name, long offset, int inputs) throws IOException;

    /** Ends and removes whatever an earlier host left, but for the named process. */
    void sweep(Optional<String> keep) throws IOException;
}
