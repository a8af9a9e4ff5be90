package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.internal.files.Programs;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.providers.CliProvider;
import java.util.HashMap;
import java.util.Map;

/** How every command, the server included, sets up the state folder's fleet. */
public final class Fleets {
    private Fleets() {}

    public static Fleet.Builder builder(StateFolder state) {
        // With the server's token, an agent could answer its own approvals.
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("TANDEM_API_TOKEN"));
        return Fleet.builder(state.fleet())
                .drivers(CliProvider.drivers(Plugins.providers()))
                .environment(environment)
                .searchPath(Programs.installed().searchPath());
    }
}
