package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.core.fleet.FleetRecords;
import dev.tandem.engine.support.StateDirectory;
import dev.tandem.engine.support.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the fleet's commands share: the state folder and the streams. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Long enough for another command to give way. A server never does. */
    private static final Duration BRIEF_PATIENCE = Duration.ofSeconds(2);

    @Spec
    private CommandSpec spec;

    @Mixin
    private StateDirectory state;

    @Override
    public abstract Integer call() throws IOException, InterruptedException;

    final Path folder() {
        return state.open().fleet();
    }

    final Fleet.Builder builder() {
        return Fleets.builder(state.open());
    }

    final Hosting host() throws IOException, InterruptedException {
        return host(builder());
    }

    final Hosting host(Fleet.Builder builder) throws IOException, InterruptedException {
        try {
            return host(builder, BRIEF_PATIENCE);
        } catch (FleetException e) {
            if (e.reason() != FleetException.Reason.IN_USE) {
                throw e;
            }
            note("Waiting for the fleet's other host. If that is a server, use its /fleet routes instead.");
            return host(builder, PATIENCE);
        }
    }

    private Hosting host(Fleet.Builder builder, Duration patience) throws IOException, InterruptedException {
        Hosting hosting = new Hosting(folder(), builder, patience);
        hosting.fleet().problems().forEach(this::note);
        return hosting;
    }

    /** The fleet's records, brought up to date unless another host is already seeing to that. */
    final FleetRecords records() throws IOException, InterruptedException {
        if (Files.exists(folder())) {
            try (Hosting hosting = host(builder(), BRIEF_PATIENCE)) {
                hosting.catchUp();
            } catch (FleetException e) {
                if (e.reason() != FleetException.Reason.IN_USE) {
                    throw e;
                }
            }
        }
        return FleetRecords.in(folder());
    }

    /** Writes a result to stdout. */
    final void print(String text) {
        new Terminal(spec).say(text.stripTrailing());
    }

    final void print(List<List<String>> rows) {
        new Terminal(spec).table(rows);
    }

    final void printPatch(String patch) {
        new Terminal(spec).patch(patch);
    }

    /** Writes anything else to stderr. */
    final void note(String text) {
        new Terminal(spec).complain(text.stripTrailing());
    }
}
