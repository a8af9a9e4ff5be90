package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.core.fleet.FleetRecords;
import dev.tandem.engine.StateDirectory;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the fleet's commands share: the state folder, the streams, and errors without stack traces. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Long enough for another command to give way. A server never does. */
    private static final Duration READER_PATIENCE = Duration.ofSeconds(2);

    @Spec
    private CommandSpec spec;

    @Mixin
    private StateDirectory state;

    abstract int run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        try {
            return run();
        } catch (FleetException | IllegalArgumentException e) {
            note("" + e.getMessage());
        } catch (IOException e) {
            note(e.toString());
        }
        return 1;
    }

    final Path folder() {
        return state.path().resolve("fleet");
    }

    final Fleet.Builder builder() {
        return Fleet.builder(folder())
                .drivers(CliProvider.drivers(Providers.discover()))
                .environment(System.getenv());
    }

    final Hosting host() throws IOException, InterruptedException {
        return host(builder(), PATIENCE);
    }

    final Hosting host(Fleet.Builder builder, Duration patience) throws IOException, InterruptedException {
        Hosting hosting = new Hosting(folder(), builder, patience);
        hosting.fleet().problems().forEach(this::note);
        return hosting;
    }

    /** The fleet's records, brought up to date unless another host is already seeing to that. */
    final FleetRecords records() throws IOException, InterruptedException {
        if (Files.exists(folder())) {
            try (Hosting hosting = host(builder(), READER_PATIENCE)) {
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
        write(spec.commandLine().getOut(), text);
    }

    /** Writes anything else to stderr. */
    final void note(String text) {
        write(spec.commandLine().getErr(), text);
    }

    private static void write(PrintWriter stream, String text) {
        stream.println(Wording.safe(text).stripTrailing());
        stream.flush();
    }
}
