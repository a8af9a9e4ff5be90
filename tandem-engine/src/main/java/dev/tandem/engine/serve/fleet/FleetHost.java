package dev.tandem.engine.serve.fleet;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.core.fleet.Snapshot;
import dev.tandem.core.fleet.Worktree;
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
        return fleet().agents().stream().filter(agent -> isOurs(project(agent))).toList();
    }

    CliAgent agent(String id) {
        CliAgent agent = fleet().agent(id);
        requireOurs(project(agent));
        return agent;
    }

    List<Snapshot> snapshots() {
        return fleet().snapshots().list().stream()
                .filter(snapshot -> isOurs(project(snapshot)))
                .toList();
    }

    Snapshot snapshot(String id) {
        Snapshot snapshot = fleet().snapshots().get(id);
        requireOurs(project(snapshot));
        return snapshot;
    }

    /** A worktree lies in the state folder, and belongs where its source does. */
    private static Path project(CliAgent agent) {
        AgentStatus status = agent.status();
        return status.worktree().map(Worktree::source).orElse(status.spec().directory());
    }

    private Path project(Snapshot snapshot) {
        return fleet().agents().stream()
                .filter(agent -> agent.status().spec().directory().equals(snapshot.directory()))
                .map(FleetHost::project)
                .findFirst()
                .orElse(snapshot.directory());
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
