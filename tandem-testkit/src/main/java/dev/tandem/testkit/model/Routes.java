package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.array;
import static dev.tandem.testkit.model.Json.object;
import static dev.tandem.testkit.model.Json.text;
import static dev.tandem.testkit.model.Rejection.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.tandem.core.model.Usage;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;

/** Checks each HTTP request, and hands a sound one to the script. */
final class Routes implements HttpHandler {
    record Rules(
            String apiKey,
            int window,
            int maxOutput,
            boolean announcesWindow,
            ToIntFunction<String> counter,
            Set<VendorRule> vendorRules,
            int keptRequests) {}

    private static final int MAX_BODY_BYTES = 32 << 20;
    private static final int EMBEDDING_DIMENSIONS = 64;

    final Queue<SeenRequest> requests = new LinkedBlockingQueue<>();
    final Queue<String> rejections = new ConcurrentLinkedQueue<>();
    final AtomicInteger hangUps = new AtomicInteger();

    private final Script script;
    private final Rules rules;

    private final PromptCache cache = new PromptCache();

    Routes(Script script, Rules rules) {
        this.script = script;
        this.rules = rules;
    }

    @Override
    public void handle(HttpExchange exchange) {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        String path = exchange.getRequestURI().getPath();
        Api api = path.contains("/messages")
                ? Api.MESSAGES
                : path.endsWith("/responses") ? Api.RESPONSES : Api.CHAT_COMPLETIONS;
        Dialect dialect = switch (api) {
            case MESSAGES -> new MessagesDialect(headers);
            case CHAT_COMPLETIONS -> new ChatDialect();
            case RESPONSES -> new ResponsesDialect();
        };
        try (exchange) {
            Responder responder = new Responder(exchange, dialect);
            try {
                route(exchange, api, dialect, headers, responder);
            } catch (Rejection rejection) {
                rejections.add(path + ": " + rejection.getMessage());
                responder.refuse(rejection);
            }
        } catch (IOException e) {
            hangUps.incrementAndGet();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void route(
            HttpExchange exchange, Api api, Dialect dialect, Map<String, String> headers, Responder responder)
            throws IOException, InterruptedException {
        String path = exchange.getRequestURI().getPath();
        if (!exchange.getRequestMethod().equals("POST")) {
            if (exchange.getRequestMethod().equals("GET") && path.startsWith("/v1/models")) {
                responder.send(200, models(path));
            } else if (path.equals("/api/ps") && rules.vendorRules().contains(VendorRule.SILENT_CUT)) {
                responder.send(
                        200, object("models", array(object("name", "scripted", "context_length", rules.window()))));
            } else {
                // Real clients probe for optional features, and that breaks no rule.
                exchange.sendResponseHeaders(404, -1);
            }
            return;
        }
        byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (bytes.length > MAX_BODY_BYTES) {
            throw new Rejection(413, "", "The request is larger than 32 MB");
        }
        authenticate(headers);
        String posted = new String(bytes, UTF_8);
        JsonNode body = Json.parse(posted);
        requireWholeCharacters(body);
        require(!text(body, "model").isEmpty(), "A field is required", "model");
        Prompt prompt = new Prompt(rules.counter(), rules.vendorRules());
        switch (path) {
            case "/v1/embeddings" -> responder.send(200, embeddings(body));
            case "/v1/messages/count_tokens" ->
                responder.send(200, object("input_tokens", rules.counter().applyAsInt(posted)));
            case "/v1/messages", "/v1/chat/completions", "/v1/responses" -> {
                dialect.read(body, prompt);
                SeenRequest request = new SeenRequest(prompt.finish(), text(body, "model"), headers, posted);
                if (prompt.maxOutputTokens > rules.maxOutput()) {
                    throw dialect.outputTooLarge(prompt.maxOutputTokens, rules.maxOutput());
                }
                long tokens = prompt.prefix().tokens() + prompt.maxOutputTokens;
                boolean cuts = prompt.enforces(VendorRule.SILENT_CUT);
                if (tokens > rules.window() && !cuts) {
                    throw dialect.overflow(tokens, rules.window());
                }
                Reply reply = consultScript(request);
                int output = reply.parts.stream().mapToInt(prompt::tokens).sum();
                Usage usage = reply.usage != null ? reply.usage : cache.charge(api, prompt, output);
                boolean cut = cuts && usage.inputTokens() > rules.window();
                responder.play(body, prompt, reply, cut ? Usage.of(rules.window(), output) : usage);
            }
            case "/api/generate" ->
                responder.send(prompt.enforces(VendorRule.SILENT_CUT) ? 200 : 404, object("done_reason", "load"));
            default -> throw new Rejection(404, "", "No such route");
        }
    }

    private Reply consultScript(SeenRequest request) throws InterruptedException {
        synchronized (this) {
            requests.add(request);
            if (requests.size() > rules.keptRequests()) {
                requests.remove();
            }
        }
        try {
            return script.reply(request);
        } catch (RuntimeException | AssertionError e) {
            throw new Rejection("The script threw " + e);
        }
    }

    private void authenticate(Map<String, String> headers) {
        String key = headers.getOrDefault(
                "x-api-key", headers.getOrDefault("authorization", "").replaceFirst("^Bearer ", ""));
        if (!rules.apiKey().isEmpty() && !rules.apiKey().equals(key)) {
            throw new Rejection(401, "invalid_api_key", "Incorrect API key provided: " + key);
        }
    }

    private static void requireWholeCharacters(JsonNode node) {
        String text = node.isTextual() ? node.textValue() : "";
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                require(text.codePointAt(i++) > Character.MAX_VALUE, "Invalid JSON", "half a surrogate pair");
            }
        }
        node.forEach(Routes::requireWholeCharacters);
    }

    private JsonNode models(String path) {
        boolean list = path.equals("/v1/models");
        ObjectNode model = object("id", list ? "scripted" : path.substring("/v1/models/".length()), "object", "model");
        if (rules.announcesWindow()) {
            model.put(list ? "max_model_len" : "max_input_tokens", rules.window());
            if (rules.maxOutput() < Integer.MAX_VALUE) {
                model.put(list ? "max_completion_tokens" : "max_tokens", rules.maxOutput());
            }
        }
        return list ? object("object", "list", "data", array(model), "models", array()) : model;
    }

    /** Vectors of word counts, so texts that share words are near. They come last first: clients must read the index. */
    private static JsonNode embeddings(JsonNode body) {
        JsonNode input = body.path("input").isArray() ? body.path("input") : array(body.path("input"));
        ArrayNode data = array();
        for (int i = input.size() - 1; i >= 0; i--) {
            require(!input.path(i).asText().isEmpty(), "An input must not be empty", i);
            float[] vector = new float[EMBEDDING_DIMENSIONS];
            for (String word : input.path(i).asText().toLowerCase(Locale.ROOT).split("\\W+", -1)) {
                vector[Math.floorMod(word.hashCode(), vector.length)] += word.isEmpty() ? 0 : 1;
            }
            data.add(object("object", "embedding", "index", i, "embedding", vector));
        }
        return object("object", "list", "model", body.path("model"), "data", data)
                .set("usage", object("prompt_tokens", 0, "total_tokens", 0));
    }
}
