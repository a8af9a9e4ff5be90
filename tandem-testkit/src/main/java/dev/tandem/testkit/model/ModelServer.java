package dev.tandem.testkit.model;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;

/**
 * A model server on the loopback interface that speaks every {@link Api}, follows a {@link Script}, and refuses what
 * the real APIs are known to refuse. It also serves {@code /v1/models}, {@code /v1/embeddings} and
 * {@code /v1/messages/count_tokens}.
 *
 * <pre>{@code
 * try (ModelServer server = ModelServer.start(request -> Reply.text("You said: " + request.userText()))) {
 *     // point the client at server.baseUrl(Api.MESSAGES)
 *     assertThat(server.rejections()).isEmpty();
 * }
 * }</pre>
 */
public final class ModelServer implements AutoCloseable {
    private static final int BACKLOG = 1024;

    private final HttpServer http;
    private final ExecutorService threads;
    private final Routes routes;

    private ModelServer(Builder builder, Script script) throws IOException {
        // Without this the JDK's server holds back each small event until the last is acknowledged: 40 ms a request.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");

        threads = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "model-server");
            thread.setDaemon(true);
            return thread;
        });
        http = HttpServer.create(
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), BACKLOG);
        http.setExecutor(threads);
        Routes.Rules rules = new Routes.Rules(
                builder.apiKey,
                builder.window,
                builder.maxOutput,
                builder.announces,
                builder.counter,
                Set.copyOf(builder.vendorRules),
                builder.keptRequests);
        routes = new Routes(script, rules);
        http.createContext("/", routes);
        http.start();
    }

    /** Starts a server on a free port, with no key and no limit on tokens. */
    public static ModelServer start(Script script) {
        return builder().start(script);
    }

    /** Starts a server that gives the replies in order. */
    public static ModelServer start(Reply... replies) {
        return start(Script.of(replies));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The base URL as that API's clients expect it: OpenAI's ends in {@code /v1}, and Anthropic's does not. */
    public URI baseUrl(Api api) {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + (api == Api.MESSAGES ? "" : "/v1"));
    }

    /** The requests that reached the script, oldest first. */
    public List<SeenRequest> requests() {
        return List.copyOf(routes.requests);
    }

    /** Why each request that broke an API's rules was refused, and anything that the script threw. */
    public List<String> rejections() {
        return List.copyOf(routes.rejections);
    }

    /** How many clients have hung up on a {@linkplain Reply#thenPauseUntil paused} or streaming answer. */
    public int hangUps() {
        return routes.hangUps.get();
    }

    /** Stops at once, and interrupts any script that is blocked. */
    @Override
    public void close() {
        threads.shutdownNow();
        http.stop(0);
    }

    /** A server's options. */
    public static final class Builder {
        private String apiKey = "";
        private int window = Integer.MAX_VALUE;
        private int maxOutput = Integer.MAX_VALUE;
        private final Set<VendorRule> vendorRules = EnumSet.noneOf(VendorRule.class);
        private boolean announces;
        private int keptRequests = 1000;
        private ToIntFunction<String> counter = text -> (text.length() + 3) / 4;

        private Builder() {}

        /** Answers 401 to any other key, quoting it as careless servers do. */
        public Builder apiKey(String key) {
            this.apiKey = key;
            return this;
        }

        /** Refuses a request whose tokens and output limit together exceed this. */
        public Builder contextWindow(int tokens) {
            this.window = tokens;
            return this;
        }

        /** Refuses a request that allows a longer answer than this. */
        public Builder maxOutputTokens(int tokens) {
            this.maxOutput = tokens;
            return this;
        }

        /** Also applies these rules of particular vendors. */
        public Builder enforce(VendorRule... rules) {
            vendorRules.addAll(List.of(rules));
            return this;
        }

        /** States the context window and any limit on output under {@code /v1/models}, as Anthropic and vLLM do and OpenAI does not. */
        public Builder announceContextWindow() {
            this.announces = true;
            return this;
        }

        /** Counts a text's tokens. By default four characters make one. */
        public Builder tokenCounter(ToIntFunction<String> counter) {
            this.counter = counter;
            return this;
        }

        /** How many of the latest requests {@link ModelServer#requests} keeps. By default 1,000. */
        public Builder keepRequests(int count) {
            this.keptRequests = count;
            return this;
        }

        public ModelServer start(Script script) {
            try {
                return new ModelServer(this, script);
            } catch (IOException e) {
                throw new UncheckedIOException("Could not listen on the loopback interface", e);
            }
        }
    }
}
