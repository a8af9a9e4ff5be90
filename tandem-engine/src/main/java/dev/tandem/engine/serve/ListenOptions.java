package dev.tandem.engine.serve;

import dev.tandem.engine.serve.http.RequestGuard;
import dev.tandem.providers.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where the server listens, and who may ask it. */
final class ListenOptions {
    private static final int DEFAULT_PORT = 39731;
    private static final int MAX_PORT = 65535;

    @Option(
            names = {"--hostname", "--host"},
            paramLabel = "HOST",
            description = "Where to listen. Default: $TANDEM_ENGINE_HOST, or 127.0.0.1.")
    private @Nullable String hostname;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "0 takes any free one. Default: $TANDEM_ENGINE_PORT, or 39731.")
    private @Nullable String port;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "Another name by which clients reach the server. Repeatable.")
    private List<String> otherNames = new ArrayList<>();

    @Option(
            names = "--api-token",
            paramLabel = "TOKEN",
            description =
                    "Default: $TANDEM_API_TOKEN, the file that $TANDEM_API_TOKEN_FILE names, or one that is made and stored.")
    private @Nullable String token;

    @Option(
            names = "--unsafe-no-api-token",
            description = "Let every program on this machine run commands as you. Loopback only.")
    private boolean noToken;

    InetSocketAddress socket(Settings environment) {
        String name = Optional.ofNullable(hostname)
                .or(() -> environment.value("TANDEM_ENGINE_HOST"))
                .orElse("127.0.0.1");
        String number = Optional.ofNullable(port)
                .or(() -> environment.value("TANDEM_ENGINE_PORT"))
                .orElse("" + DEFAULT_PORT);
        if (!number.matches("\\d{1,5}") || Integer.parseInt(number) > MAX_PORT) {
            throw new IllegalArgumentException(
                    "The port must be a number from 0 to %s, not '%s'".formatted(MAX_PORT, number));
        }
        InetSocketAddress socket = new InetSocketAddress(name, Integer.parseInt(number));
        if (socket.isUnresolved()) {
            throw new IllegalArgumentException("The host name '%s' is unknown".formatted(name));
        }
        return socket;
    }

    /** Empty if the server runs without a token. A given token overrides {@code TANDEM_UNSAFE_NO_API_TOKEN}. */
    Optional<ApiToken> token(InetSocketAddress socket, Settings environment, Path folder) throws IOException {
        if (noToken && token != null) {
            throw new IllegalArgumentException("Give --api-token or --unsafe-no-api-token, not both");
        }
        boolean given = token != null
                || environment.value(ApiToken.VARIABLE).isPresent()
                || environment.value(ApiToken.FILE_VARIABLE).isPresent();
        boolean waived = environment
                .value("TANDEM_UNSAFE_NO_API_TOKEN")
                .filter(value -> value.matches("(?i)1|true|yes|on"))
                .isPresent();
        if (!noToken && (given || !waived)) {
            return Optional.of(ApiToken.choose(Optional.ofNullable(token), environment, folder));
        }
        if (!socket.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException(
                    "--unsafe-no-api-token is for loopback only, and %s is not".formatted(socket.getHostString()));
        }
        return Optional.empty();
    }

    RequestGuard guard(InetSocketAddress socket, Optional<ApiToken> secret) {
        List<String> names = new ArrayList<>(otherNames);
        names.add(host(socket));
        return new RequestGuard(
                secret.map(ApiToken::value), names, socket.getAddress().isAnyLocalAddress());
    }

    /** The host as a URL has it. */
    static String host(InetSocketAddress socket) {
        String name = socket.getAddress().isAnyLocalAddress() ? "127.0.0.1" : socket.getHostString();
        return name.contains(":") ? "[" + name.replace("0:0:0:0:0:0:0:1", "::1") + "]" : name;
    }
}
