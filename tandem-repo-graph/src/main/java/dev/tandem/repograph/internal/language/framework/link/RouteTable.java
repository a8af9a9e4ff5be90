package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.RoutePath;
import dev.tandem.repograph.internal.language.resolve.CodeLinks;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes of a repository under their whole paths, and which of them take a request. */
final class RouteTable {
    private static final Pattern REQUEST =
            Pattern.compile("(?i)(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY) +)?(?:https?://[^/ ]+)?(/.*)");

    private static final Pattern UNKNOWN_BASE = Pattern.compile(" \\$\\{[^{}]*}");

    /** A route at one of the places where it is mounted. */
    record Entry(Target target, Route route, String path, RoutePath pattern) {
        Definition definition() {
            String name = route.method() + " " + path;
            String signature = route.handler().isEmpty() ? name : name + " -> " + route.handler();
            return new Definition(
                    name,
                    SymbolKind.ROUTE,
                    Definition.TOP_LEVEL,
                    "",
                    signature,
                    route.line(),
                    route.startLine(),
                    route.endLine());
        }
    }

    private final Sources sources;
    private final Routers routers;
    private final Map<Integer, List<Entry>> byFile = new ConcurrentHashMap<>();
    private final Lazy<Map<String, List<Entry>>> byFixedEnd = Lazy.racing(this::findAll);

    RouteTable(Sources sources, CodeLinks linker) {
        this.sources = sources;
        routers = new Routers(sources, linker);
    }

    /** Their indexes follow those of the file's definitions. */
    List<Entry> in(int file) {
        FileFacts facts = sources.facts(file);
        List<Entry> entries = facts.framework().routes().isEmpty() ? List.of() : byFile.get(file);
        if (entries == null) {
            entries = new ArrayList<>();
            for (Route route : facts.framework().routes()) {
                for (String path : routers.paths(file, route)) {
                    Target target = new Target(file, facts.definitions().size() + entries.size());
                    entries.add(new Entry(target, route, path, RoutePath.of(path)));
                }
            }
            byFile.put(file, entries);
        }
        return entries;
    }

    private Map<String, List<Entry>> findAll() {
        return Arrays.stream(sources.filesListedUnder(Route.INDEX_KEY))
                .boxed()
                .flatMap(file -> in(file).stream())
                .collect(Collectors.groupingBy(entry -> entry.pattern().fixedEnd()));
    }

    /** The routes that take a request which a file makes. Where programs have equal routes, its own program's. */
    List<Target> requestedBy(int file, String request) {
        Matcher parts = REQUEST.matcher(
                UNKNOWN_BASE.matcher(routers.withConstants(request, file, 0)).replaceFirst(" "));
        if (!parts.matches()) {
            return List.of();
        }
        RoutePath path = RoutePath.of(parts.group(2));
        List<Entry> taking = taking(parts.group(1), path);
        Set<Target> near = Set.copyOf(Nearest.to(file, targets(taking), sources));
        return targets(closest(
                path,
                taking.stream().filter(entry -> near.contains(entry.target())).toList()));
    }

    /** The routes that a person means by a request or a route's name. A proxy or a context path may stand before their paths. */
    List<Target> named(String written) {
        Matcher parts = REQUEST.matcher(written.strip());
        if (!parts.matches()) {
            return List.of();
        }
        RoutePath path = RoutePath.of(parts.group(2));
        List<Entry> found = closest(path, taking(parts.group(1), path));
        if (found.isEmpty() && path.segments().size() > 1) {
            found = closest(path.tail(), taking(parts.group(1), path.tail())).stream()
                    .filter(entry ->
                            entry.pattern().segments().contains(path.segments().get(1)))
                    .toList();
        }
        return targets(found);
    }

    private List<Entry> taking(@Nullable String method, RoutePath path) {
        boolean any = method == null || method.equalsIgnoreCase(Route.ANY);
        return Stream.concat(
                        Stream.of(""),
                        path.segments().stream()
                                .skip(Math.max(0, path.segments().size() - 1)))
                .flatMap(end -> byFixedEnd.get().getOrDefault(end, List.of()).stream())
                .filter(entry -> any
                        || entry.route().method().equals(Route.ANY)
                        || entry.route().method().equalsIgnoreCase(method))
                .filter(entry -> entry.pattern().fit(path) != RoutePath.NO_FIT)
                .toList();
    }

    private static List<Entry> closest(RoutePath path, List<Entry> entries) {
        int best = entries.stream()
                .mapToInt(entry -> entry.pattern().fit(path))
                .max()
                .orElse(RoutePath.NO_FIT);
        return entries.stream()
                .filter(entry -> entry.pattern().fit(path) == best)
                .toList();
    }

    private static List<Target> targets(List<Entry> entries) {
        return entries.stream().map(Entry::target).toList();
    }
}
