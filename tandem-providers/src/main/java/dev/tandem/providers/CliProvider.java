package dev.tandem.providers;

import dev.tandem.core.fleet.CliDriver;
import java.util.function.Function;

/** Makes the driver by which a fleet runs a coding CLI. {@code claude}, {@code codex}, {@code opencode} and {@code opencode2} are built in. */
public interface CliProvider extends Provider {
    /** Its driver, which has the same id. */
    CliDriver driver();

    /** Finds the drivers of the given providers by id, for {@link dev.tandem.core.fleet.Fleet.Builder#drivers}. */
    static Function<String, CliDriver> drivers(Providers providers) {
        return id -> providers.get(CliProvider.class, id).driver();
    }
}
