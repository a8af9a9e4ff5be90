package dev.tandem.engine.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides who may ask. A page on another site can send requests to a local port, and can read the answers by pointing
 * its own name at this machine; {@code Origin} gives the first away, and {@code Host} the second.
 */
public final class RequestGuard {
    private static final Pattern AUTHORITY = Pattern.compile("(\\[[0-9a-f:.]+]|[^\\[\\]:]+)(:\\d{1,5})?");
    private static final Pattern ADDRESS = Pattern.compile("\\[.*]|\\d{1,3}(\\.\\d{1,3}){3}");
    private static final String BEARER = "Bearer ";

    private final Optional<byte[]> token;
    private final Set<String> hosts = new TreeSet<>(List.of("localhost", "127.0.0.1", "[::1]"));
    private final boolean anyAddress;

    /**
     * Makes a guard.
     *
     * @param names what the server is called, besides loopback's names
     * @param anyAddress whether it listens on every interface. A numeric address cannot be pointed elsewhere.
     */
    public RequestGuard(Optional<String> token, Collection<String> names, boolean anyAddress) {
        this.token = token.map(text -> text.getBytes(UTF_8));
        names.forEach(name -> hosts.add(name.toLowerCase(Locale.ROOT)));
        this.anyAddress = anyAddress;
    }

    /** Any port will do, as a tunnel or a container may change it. */
    void checkPlace(Call call) {
        String host = call.header("Host").orElse("").toLowerCase(Locale.ROOT);
        Matcher authority = AUTHORITY.matcher(host);
        if (!authority.matches() || !isOurs(authority.group(1))) {
            throw new ApiException(
                    ErrorCode.FOREIGN_HOST,
                    "The Host '%s' is not this server's. Add it with --allow-host if it should be.".formatted(host));
        }
        call.header("Origin")
                .filter(origin ->
                        !origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host))
                .ifPresent(origin -> {
                    throw new ApiException(
                            ErrorCode.FOREIGN_ORIGIN, "The Origin '%s' is not this server's".formatted(origin));
                });
    }

    private boolean isOurs(String name) {
        return hosts.contains(name) || (anyAddress && ADDRESS.matcher(name).matches());
    }

    void checkToken(Call call) {
        if (token.isEmpty()) {
            return;
        }
        Optional<String> given = call.header("X-Agent-Token")
                .or(() -> call.header("X-Tandem-Token"))
                .or(() -> call.header("Authorization")
                        .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                        .map(value -> value.substring(BEARER.length()).strip()));
        if (given.isEmpty() || !MessageDigest.isEqual(given.get().getBytes(UTF_8), token.get())) {
            call.withHeader("WWW-Authenticate", "Bearer");
            throw new ApiException(
                    ErrorCode.AUTH_REQUIRED,
                    given.isEmpty()
                            ? "The API token is missing. Send it as 'Authorization: Bearer TOKEN'."
                            : "The API token is wrong.");
        }
    }
}
