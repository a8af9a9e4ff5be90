package dev.tandem.core.fleet;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Simulation}. */
abstract class SimulatedTest {
    @TempDir
    Path scratch;

    Simulation sim;

    @BeforeEach
    final void open() throws IOException {
        sim = new Simulation(scratch);
    }

    @AfterEach
    final void close() {
        sim.close();
    }
}
