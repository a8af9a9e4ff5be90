package dev.tandem.engine.serve;

import static dev.tandem.engine.serve.http.Route.Method.GET;

import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.engine.serve.event.EventBus;
import dev.tandem.engine.serve.fleet.FleetHost;
import dev.tandem.engine.serve.fleet.FleetRoutes;
import dev.tandem.engine.serve.fleet.SnapshotRoutes;
import dev.tandem.engine.serve.http.RequestGuard;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.http.WebServer;
import dev.tandem.engine.serve.memory.MemoryRoutes;
import dev.tandem.engine.serve.session.PermissionRoutes;
import dev.tandem.engine.serve.session.RunRoutes;
import dev.tandem.engine.serve.session.Runs;
import dev.tandem.engine.serve.session.SessionRoutes;
import dev.tandem.engine.serve.session.Sessions;
import dev.tandem.engine.serve.workspace.RuntimeFactory;
import dev.tandem.engine.serve.workspace.ToolRoutes;
import dev.tandem.engine.serve.workspace.WorkspaceRoutes;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.Notes;
import dev.tandem.engine.support.StateFolder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The parts of a server, put together. */
final class Service implements AutoCloseable {
    private record Health(boolean healthy, boolean ready) {}

    private final Workspaces workspaces;
    private final Runs runs;
    private final FleetHost fleet;
    private final List<Route> routes = new ArrayList<>();
    private Optional<WebServer> server = Optional.empty();

    Service(List<BackgroundGraph> graphs, RuntimeFactory factory, Consumer<String> warn) throws IOException {
        EventBus bus = new EventBus();
        StateFolder state = factory.state();
        Path folder = StateFolders.create(state.serve());
        workspaces = new Workspaces(graphs, factory);
        Sessions sessions = new Sessions(state, workspaces);
        runs = new Runs(bus, sessions);
        Route health = Route.json(GET, "/global/health", call -> new Health(true, workspaces.areReady()));
        routes.add(health.withoutToken());
        routes.addAll(new WorkspaceRoutes(workspaces, factory).routes());
        routes.addAll(new ToolRoutes(workspaces, factory.policy()).routes());
        routes.addAll(new SessionRoutes(sessions, runs, bus, factory).routes());
        routes.addAll(new RunRoutes(sessions, runs, bus, factory).routes());
        routes.addAll(new PermissionRoutes(runs, factory.policy()).routes());
        routes.addAll(
                new MemoryRoutes(state.memory(), new Notes(folder.resolve("memories")), workspaces, sessions).routes());
        fleet = new FleetHost(state, workspaces, warn);
        routes.addAll(new FleetRoutes(fleet, workspaces).routes());
        routes.addAll(new SnapshotRoutes(fleet).routes());
    }

    List<Route> routes() {
        return List.copyOf(routes);
    }

    /** Starts listening, and returns the port. */
    int listen(InetSocketAddress socket, RequestGuard guard, List<Route> pages, Duration idleTime) throws IOException {
        for (Route page : pages) {
            if (routes.stream().anyMatch(route -> route.path().equals(page.path()))) {
                throw new IllegalArgumentException(
                        "The inspector cannot be at %s, which is a route".formatted(page.path()));
            }
        }
        server = Optional.of(new WebServer(
                socket, guard, Stream.concat(routes.stream(), pages.stream()).toList(), idleTime));
        return server.get().port();
    }

    /** Suspends every run and sends its last events, then stops. The fleet's agents keep running. */
    @Override
    public void close() {
        runs.close();
        server.ifPresent(WebServer::close);
        workspaces.close();
        fleet.close();
    }
}
