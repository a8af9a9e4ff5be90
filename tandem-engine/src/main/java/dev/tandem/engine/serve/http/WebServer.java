package dev.tandem.engine.serve.http;

import dev.tandem.core.agent.AgentException;
import dev.tandem.core.session.NoSuchSessionException;
import dev.tandem.core.session.SessionBusyException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves routes behind a guard, on Javalin. */
public final class WebServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(WebServer.class.getName());
    private static final int REQUEST_THREADS = 300;
    private static final int ACCEPT_QUEUE = 1024;
    private static final Duration STOP_TIME = Duration.ofSeconds(2);
    private static final Map<String, String> HEADERS = Map.of(
            "Cache-Control", "no-store",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "no-referrer",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'");

    private final EventStreams streams = new EventStreams();
    private final RequestGuard guard;
    private final Javalin javalin;

    /**
     * Starts to listen.
     *
     * @param idleTime how long a connection may send or take nothing
     * @throws IOException if the address cannot be had
     */
    public WebServer(InetSocketAddress address, RequestGuard guard, List<Route> routes, Duration idleTime)
            throws IOException {
        this.guard = guard;
        this.javalin = Javalin.create(config -> {
            listen(config, address, idleTime);
            route(config, routes);
        });
        try {
            javalin.start();
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException(
                    "Cannot listen on %s port %s: %s"
                            .formatted(address.getHostString(), address.getPort(), cause.getMessage()),
                    e);
        }
    }

    private static void listen(JavalinConfig config, InetSocketAddress address, Duration idleTime) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        QueuedThreadPool threads = new QueuedThreadPool(EventStreams.MAX_READERS + REQUEST_THREADS);
        threads.setName("tandem-http");
        threads.setStopTimeout(STOP_TIME.toMillis());
        config.jetty.threadPool = threads;
        config.jetty.addConnector((server, http) -> {
            ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
            connector.setHost(address.getAddress().getHostAddress());
            connector.setPort(address.getPort());
            connector.setIdleTimeout(idleTime.toMillis());
            connector.setAcceptQueueSize(ACCEPT_QUEUE);
            return connector;
        });
    }

    private void route(JavalinConfig config, List<Route> routes) {
        Set<String> openPaths =
                routes.stream().filter(Route::isOpen).map(Route::path).collect(Collectors.toSet());
        // Before routing, so that a stranger does not even learn which routes there are.
        config.routes.before(context -> {
            HEADERS.forEach(context::header);
            Call call = new Call(context, streams);
            guard.checkPlace(call);
            boolean reads =
                    context.method().equals(HandlerType.GET) || context.method().equals(HandlerType.HEAD);
            if (context.method().equals(HandlerType.OPTIONS)) {
                context.status(204).skipRemainingHandlers();
            } else if (!(reads && openPaths.contains(context.path()))) {
                guard.checkToken(call);
            }
        });
        for (Route route : routes) {
            config.routes.addHttpHandler(
                    HandlerType.findOrCreate(route.method().name()), route.path(), context -> handle(route, context));
        }
        config.routes.exception(HttpResponseException.class, (e, context) -> refuse(context, explain(e, context)));
        config.routes.exception(Exception.class, (e, context) -> refuse(context, explain(e, context)));
    }

    /** Javalin would answer an {@link Error}, such as a full heap, with an empty body. */
    private void handle(Route route, Context context) throws IOException, InterruptedException {
        try {
            Call call = new Call(context, streams);
            if (!route.isOpen()) {
                call.checkQuery(route.query());
            }
            route.handler().handle(call);
        } catch (VirtualMachineError | LinkageError e) {
            refuse(context, explain(e, context));
        }
    }

    private static ApiException explain(Throwable fault, Context context) {
        String request = context.method().name() + " " + context.path();
        if (fault instanceof ApiException known) {
            return known;
        } else if (fault instanceof HttpResponseException unrouted) {
            ErrorCode code = unrouted.getStatus() == 405 ? ErrorCode.METHOD_NOT_ALLOWED : ErrorCode.NOT_FOUND;
            return new ApiException(code, "There is no route %s. GET /openapi.json lists them.".formatted(request));
        } else if (fault instanceof IllegalArgumentException || fault instanceof AgentException) {
            return ApiException.invalid(fault.getMessage());
        } else if (fault instanceof NoSuchSessionException) {
            return new ApiException(ErrorCode.SESSION_NOT_FOUND, fault.getMessage());
        } else if (fault instanceof SessionBusyException) {
            return new ApiException(ErrorCode.SESSION_RUN_CONFLICT, fault.getMessage());
        } else if (fault instanceof InterruptedException) {
            return new ApiException(ErrorCode.UNAVAILABLE, "The server is stopping");
        }
        if (!context.res().isCommitted()) {
            LOG.log(System.Logger.Level.WARNING, request + " failed", fault);
        }
        return new ApiException(
                ErrorCode.INTERNAL_ERROR, Objects.requireNonNullElse(fault.getMessage(), fault.toString()));
    }

    private void refuse(Context context, ApiException refusal) {
        if (context.res().isCommitted()) {
            return;
        }
        try {
            Call call = new Call(context, streams).withStatus(refusal.status());
            call.answer(refusal.body());
            if (refusal.status() == ErrorCode.BODY_TOO_LARGE.status) {
                call.discardBody();
            }
        } catch (IOException gone) {
            LOG.log(System.Logger.Level.DEBUG, "The client left before it was refused", gone);
        }
    }

    public int port() {
        return javalin.port();
    }

    /** How many event streams are open. */
    public int readers() {
        return streams.readers();
    }

    @Override
    public void close() {
        try {
            streams.stop(STOP_TIME);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        javalin.stop();
    }
}
