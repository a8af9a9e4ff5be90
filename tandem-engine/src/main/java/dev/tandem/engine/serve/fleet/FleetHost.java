package dev.tandem.engine.serve.fleet;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.core.fleet.Snapshot;
import dev.tandem.engine.fleet.Fleets;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fleet in the state folder, less the agents and snapshots that belong outside the workspaces. If another host has
 * the folder at first, the rest of the server works, and each fleet request tries again.
 */
public final class FleetHost implements AutoCloseable {
    private final Fleet.Builder builder;
    private final Workspaces workspaces;
    private final Consumer<String> warn;
    private final Providers providers = Plugins.providers();
    private @Nullable Fleet fleet;
    private boolean closed;

    public FleetHost(StateFolder state, Workspaces workspaces, Consumer<String> warn) {
        this.workspaces = workspaces;
        this.warn = warn;
        this.builder = Fleets.builder(state).classes(AgentClasses.load(workspaces.first()));
        try {
            // Running agents need a host even if no request comes.
            if (Files.exists(state.fleet())) {
                fleet();
            }
        } catch (FleetException e) {
            warn.accept("" + e.getMessage());
        }
    }

    synchronized Fleet fleet() {
        if (closed) {
            throw new ApiException(ErrorCode.UNAVAILABLE, "The server is stopping");
        }
        if (fleet == null) {
            fleet = builder.open();
            fleet.problems().forEach(warn);
        }
        return fleet;
    }

    List<String> providers() {
        return providers.ids(CliProvider.class);
    }

    List<CliAgent> agents() {
        return fleet().agents().stream()
                .filter(agent -> isOurs(agent.status().spec().directory()))
                .toList();
    }

    CliAgent agent(String id) {
        CliAgent agent = fleet().agent(id);
        requireOurs(agent.status().spec().directory());
        return agent;
    }

    List<Snapshot> snapshots() {
        return fleet().snapshots().list().stream()
                .filter(snapshot -> isOurs(snapshot.directory()))
                .toList();
    }

    Snapshot snapshot(String id) {
        Snapshot snapshot = fleet().snapshots().get(id);
        requireOurs(snapshot.directory());
        return snapshot;
    }

    private boolean isOurs(Path directory) {
        return workspaces.around(directory).isPresent();
    }

    private void requireOurs(Path directory) {
        if (!isOurs(directory)) {
            throw new ApiException(
                    ErrorCode.OUTSIDE_WORKSPACE, "It belongs to a folder outside the server's workspaces");
        }
    }

    /** Wraps routes so that a {@link FleetException} becomes an HTTP error. */
    static List<Route> explained(Route... routes) {
        return Stream.of(routes)
                .map(route -> route.withHandler(call -> {
                    try {
                        route.handler().handle(call);
                    } catch (FleetException e) {
                        throw new ApiException(code(e.reason()), e.getMessage());
                    }
                }))
                .toList();
    }

    private static ErrorCode code(FleetException.Reason reason) {
        return switch (reason) {
            case NOT_FOUND -> ErrorCode.NOT_FOUND;
            case CANNOT_START -> ErrorCode.FLEET_CANNOT_START;
            case WRONG_STATE -> ErrorCode.FLEET_WRONG_STATE;
            case QUEUE_FULL -> ErrorCode.FLEET_QUEUE_FULL;
            case IN_USE -> ErrorCode.UNAVAILABLE;
            default -> ErrorCode.INTERNAL_ERROR;
        };
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (fleet != null) {
            fleet.close();
        }
    }
}
