package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends requests to one server, with its key, time limit and retries. No error that it throws holds the key. */
public final class Endpoint {
    /** Reads a successful response. */
    @FunctionalInterface
    interface Reading<T> {
        T read(HttpResponse<ResponseBody> response) throws Failure, IOException, InterruptedException;
    }

    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final int DEFAULT_TIMEOUT_SECONDS = 180;
    private static final int DEFAULT_RETRIES = 3;
    private static final Duration LOOK_UP_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_ERROR_BYTES = 64 << 10;

    private static final Pattern SECRET_PARAMETER = Pattern.compile(
            "[?&][^=&]*(?:key|token|secret|sig|code|pass|auth)[^=&]*=([^&]+)", Pattern.CASE_INSENSITIVE);

    private final HttpClient client;
    private final URI base;
    private final String query;
    private final Redactor redactor;
    private final boolean vendorsOwn;
    private final String baseName;
    private final String keyName;
    private final String key;

    private final Map<String, String> headers;
    private final Duration idleLimit;
    private final int retries;

    /**
     * Reads {@code VENDOR_BASE_URL} and {@code VENDOR_API_KEY}. A server other than the vendor's own may need no key.
     *
     * @param headers the headers that carry a key, which is empty if there is none
     */
    public Endpoint(
            Settings settings, String vendor, String defaultUrl, Function<String, Map<String, String>> headers) {
        this.baseName = vendor + "_BASE_URL";
        URI url = baseUrl(baseName, settings.value(baseName).orElse(defaultUrl));
        this.base = URI.create(url.toString().replaceFirst("/*(\\?.*)?$", ""));
        this.query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();

        this.vendorsOwn = base.getHost().equalsIgnoreCase(URI.create(defaultUrl).getHost());
        this.keyName = vendor + "_API_KEY";
        this.key =
                vendorsOwn ? settings.require(keyName) : settings.value(keyName).orElse("");
        if (!key.chars().allMatch(c -> c > ' ' && c < 0x7f)) {
            throw new ProviderException(keyName + " holds a space or a character that no key has");
        }
        this.redactor = new Redactor(SECRET_PARAMETER
                        .matcher(query)
                        .results()
                        .flatMap(secret -> Stream.of(secret.group(1), URLDecoder.decode(secret.group(1), UTF_8)))
                        .toList())
                .plus(key);
        this.headers = headers.apply(key);
        this.idleLimit =
                Duration.ofSeconds(number(settings, "TANDEM_MODEL_TIMEOUT_SECONDS", 1, DEFAULT_TIMEOUT_SECONDS));
        this.retries = number(settings, "TANDEM_MODEL_RETRIES", 0, DEFAULT_RETRIES);
        // Several local servers fail on an offer of HTTP/2, and the JDK fails past a connection's limit on streams.
        this.client = settings.resource(HttpClient.class)
                .orElseGet(() -> HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        // A body only queues what it gets, so it needs no thread pool.
                        .executor(Runnable::run)
                        .build());
    }

    private static URI baseUrl(String name, String value) {
        ProviderException wrong = new ProviderException(
                name
                        + " must be an http:// or https:// address, without a password or fragment, and with no _ in its host's name");
        try {
            URI url = new URI(value);
            if (!String.valueOf(url.getScheme()).matches("(?i)https?")
                    || url.getHost() == null
                    || url.getUserInfo() != null
                    || url.getFragment() != null) {
                throw wrong;
            }
            return url;
        } catch (URISyntaxException e) {
            throw wrong;
        }
    }

    private static int number(Settings settings, String name, int least, int standard) {
        String value = settings.value(name).orElse("" + standard);
        if (!value.matches("\\d{1,6}") || Integer.parseInt(value) < least) {
            throw new ProviderException(
                    "%s is '%s'; expected a whole number, at least %d".formatted(name, value, least));
        }
        return Integer.parseInt(value);
    }

    /** The base URL without its query, which may hold a key. */
    public URI base() {
        return base;
    }

    /** Whether this is the vendor's own host, and not a server that copies its API. */
    public boolean isVendorsOwn() {
        return vendorsOwn;
    }

    Redactor redactor() {
        return redactor;
    }

    /** What a GET answers, or a missing node if the server lacks the route or cannot be reached. Never retried. */
    public JsonNode lookUp(String path) throws InterruptedException {
        return lookUp(request(base + path).timeout(LOOK_UP_LIMIT).build());
    }

    /** The same for a server's own API, which lies beside {@code /v1}. It posts the body, if there is one. */
    JsonNode lookUpNative(String path, @Nullable JsonNode body) throws InterruptedException {
        String url = base.toString().replaceFirst("/v1$", "") + path;
        return lookUp(
                body != null
                        ? postRequest(url, body)
                        : request(url).timeout(LOOK_UP_LIMIT).build());
    }

    private JsonNode lookUp(HttpRequest request) throws InterruptedException {
        try {
            return attempt(request, Endpoint::json);
        } catch (Failure e) {
            return MissingNode.getInstance();
        }
    }

    /** Posts JSON for an answer that is not streamed. */
    public JsonNode post(String path, JsonNode body) throws InterruptedException {
        return post(path, body, ModelListener.NONE, Endpoint::json);
    }

    private static JsonNode json(HttpResponse<ResponseBody> response) throws IOException {
        return LenientJson.parse(response.body().text(ResponseBody.MAX_BYTES));
    }

    <T> T post(String path, JsonNode body, ModelListener listener, Reading<T> reading) throws InterruptedException {
        HttpRequest request = postRequest(base + path, body);
        for (int retried = 0; ; retried++) {
            try {
                return attempt(request, reading);
            } catch (Failure failure) {
                String cause = redactor.error(base + path + ": " + failure.getMessage());
                Duration wait = failure.retryAfter().orElse(Backoff.after(retried));
                if (!failure.isRetryable() || retried == retries || wait.compareTo(MAX_WAIT) > 0) {
                    throw failure.toException(cause + advice(failure, retried), redactor);
                }
                listener.onRetry(cause, wait);
                Thread.sleep(wait.toMillis());
            }
        }
    }

    private String advice(Failure failure, int retried) {
        if (failure.kind() == ModelException.Kind.AUTHENTICATION) {
            return key.isEmpty() ? "; " + keyName + " is not set" : "; check " + keyName;
        }
        if (failure.isNotFound()) {
            return "; check the model's name and " + baseName;
        }
        return (retried > 0 ? "; gave up after " + (retried + 1) + " attempts" : "")
                + failure.retryAfter()
                        .filter(wait -> wait.compareTo(MAX_WAIT) > 0)
                        .map(wait -> "; the server asks for a wait of " + wait.toSeconds() + " s")
                        .orElse("");
    }

    private HttpRequest postRequest(String url, JsonNode body) {
        return request(url)
                .header("content-type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(WireJson.encode(body)))
                .build();
    }

    private HttpRequest.Builder request(String url) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + query)).timeout(idleLimit);
        headers.forEach(request::header);
        return request;
    }

    private <T> T attempt(HttpRequest request, Reading<T> reading) throws Failure, InterruptedException {
        try (ResponseBody body = new ResponseBody(idleLimit)) {
            HttpResponse<ResponseBody> response = client.send(request, unused -> body);
            if (response.statusCode() / 100 != 2) {
                throw Failure.ofStatus(
                        response.statusCode(), response.headers(), redactor.error(body.text(MAX_ERROR_BYTES)));
            }
            return reading.read(response);
        } catch (ConnectException e) {
            boolean unknownHost = hasCause(e, UnresolvedAddressException.class);
            throw Failure.broken(
                            "could not connect%s (see %s)".formatted(unknownHost ? ": unknown host" : "", baseName))
                    .causedBy(e);
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw Failure.broken(
                            hasCause(e, EOFException.class) || hasCause(e, SocketException.class)
                                    ? "the connection closed before the answer ended"
                                    : Objects.requireNonNullElse(e.getMessage(), e.toString()))
                    .causedBy(e);
        }
    }

    private static boolean hasCause(Throwable thrown, Class<? extends Throwable> type) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).anyMatch(type::isInstance);
    }
}
