package dev.tandem.engine.serve;

import static dev.tandem.engine.serve.http.Route.Method.GET;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.providers.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The routes and flags for the inspector's files and the OpenAPI document. */
final class StaticFiles {
    private static final List<String> FILES = List.of(
            "app.js",
            "api.js",
            "dom.js",
            "memory.js",
            "chat.js",
            "code.js",
            "approval.js",
            "changes.js",
            "links.js",
            "browse.js",
            "bundle.js",
            "messages.js",
            "summary.js",
            "snapshots.js",
            "repo.js",
            "drawing.js",
            "sessions.js",
            "session.js",
            "fleet.js",
            "agent.js",
            "style.css",
            "icon.svg");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    @Option(
            names = "--web-ui",
            arity = "0..1",
            paramLabel = "true|false",
            description = "Whether to serve the inspector. Default: $TANDEM_WEB_UI, or true.")
    private @Nullable Boolean on;

    @Option(
            names = "--web-ui-prefix",
            paramLabel = "PATH",
            description = "A second path for the inspector. Default: $TANDEM_WEB_UI_PREFIX, or /admin.")
    private @Nullable String prefix;

    boolean isOn(Settings environment) {
        return on != null
                ? on
                : environment
                        .value("TANDEM_WEB_UI")
                        .filter(value -> value.matches("(?i)0|false|no|off"))
                        .isEmpty();
    }

    List<Route> routes(Settings environment) {
        List<Route> routes = new ArrayList<>();
        routes.add(Route.json(GET, "/openapi.json", call -> new YAMLMapper().readTree(resource("openapi.yaml"))));
        if (isOn(environment)) {
            String path = Optional.ofNullable(prefix)
                    .or(() -> environment.value("TANDEM_WEB_UI_PREFIX"))
                    .orElse("/admin");
            if (!path.matches("/?[\\w-]*/?")) {
                throw new IllegalArgumentException(
                        "The inspector's prefix must be one word, such as /admin, not '%s'".formatted(path));
            }
            Stream.of("/", "/" + path.replace("/", ""))
                    .distinct()
                    .forEach(each -> routes.add(file(each, "index.html")));
            FILES.forEach(name -> routes.add(file("/inspector/" + name, name)));
        }
        return routes;
    }

    private static Route file(String path, String name) {
        String mediaType = Objects.requireNonNull(MEDIA_TYPES.get(name.substring(name.lastIndexOf('.') + 1)));
        return Route.of(GET, path, call -> call.answer(mediaType, resource("inspector/" + name)))
                .withoutToken();
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(StaticFiles.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
