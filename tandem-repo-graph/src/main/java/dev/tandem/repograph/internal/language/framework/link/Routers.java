package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Mount;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.RoutePath;
import dev.tandem.repograph.internal.language.resolve.CodeLinks;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The whole paths of routes, from the prefixes that any file gives to their routers. */
final class Routers {
    private static final Pattern CONSTANT = Pattern.compile("\\$\\{([\\w.]+)}");
    private static final int MAX_DEPTH = 8;
    private static final int MAX_PREFIXES = 16;
    /** As a router's name, all those of its file that are mounted nowhere else. */
    private static final String MODULE = "*";

    private record Router(int file, String name) {}

    private record Nested(Router router, int depth) {}

    private record Placed(int file, Mount mount) {}

    private final Sources sources;
    private final CodeLinks linker;
    private final Map<Nested, List<String>> prefixes = new ConcurrentHashMap<>();
    private final Map<Integer, Set<String>> localNames = new ConcurrentHashMap<>();
    private final Lazy<Map<Router, List<Placed>>> mounts = Lazy.racing(this::findMounts);

    Routers(Sources sources, CodeLinks linker) {
        this.sources = sources;
        this.linker = linker;
    }

    /** One for each place where the route's router is mounted. */
    List<String> paths(int file, Route route) {
        return prefixes(declared(file, route.router(), route.line(), route.line()), 0).stream()
                .map(prefix -> RoutePath.join(prefix, withConstants(route.path(), file, 0)))
                .map(path -> RoutePath.join("/", path))
                .distinct()
                .toList();
    }

    /** Routers may be mounted on each other, so each is worked out once for each depth. */
    private List<String> prefixes(Router router, int depth) {
        Nested nested = new Nested(router, depth);
        List<String> known = prefixes.get(nested);
        if (known == null) {
            known = findPrefixes(router, depth);
            prefixes.put(nested, known);
        }
        return known;
    }

    private List<String> findPrefixes(Router router, int depth) {
        List<Placed> all = mounts.get().getOrDefault(router, List.of());
        List<String> own = all.stream()
                .filter(each -> each.mount().kind() == Mount.Kind.OWN)
                .map(this::prefix)
                .toList();
        List<String> last = own.isEmpty() ? List.of("") : own;
        List<Placed> outer = all.stream()
                .filter(each -> each.mount().kind() != Mount.Kind.OWN)
                .toList();
        List<String> whole = (outer.isEmpty()
                        ? mounts.get().getOrDefault(new Router(router.file(), MODULE), List.of())
                        : outer)
                .stream()
                        .filter(any -> depth < MAX_DEPTH)
                        .flatMap(placed -> through(placed, last, router, depth))
                        .distinct()
                        .limit(MAX_PREFIXES)
                        .toList();
        return whole.isEmpty() ? last : whole;
    }

    private Stream<String> through(Placed placed, List<String> own, Router mounted, int depth) {
        Mount mount = placed.mount();
        Router parent = declared(placed.file(), mount.parent(), mount.line(), mount.endLine());
        boolean replaces = mount.kind() == Mount.Kind.INSTEAD || mount.kind() == Mount.Kind.INHERITED;
        return (parent.equals(mounted) ? List.of("") : prefixes(parent, depth + 1))
                .stream()
                        .map(outer -> RoutePath.join(outer, prefix(placed)))
                        .flatMap(outer ->
                                replaces ? Stream.of(outer) : own.stream().map(last -> RoutePath.join(outer, last)));
    }

    private String prefix(Placed placed) {
        return withConstants(placed.mount().prefix(), placed.file(), 0);
    }

    private Map<Router, List<Placed>> findMounts() {
        Map<Router, List<Placed>> found = new HashMap<>();
        for (int file : sources.filesListedUnder(Mount.INDEX_KEY)) {
            for (Mount mount : sources.facts(file).framework().mounts()) {
                targets(file, mount)
                        .forEach(target -> found.computeIfAbsent(target, any -> new ArrayList<>())
                                .add(new Placed(file, mount)));
            }
        }
        return found;
    }

    private List<Router> targets(int file, Mount mount) {
        return switch (mount.kind()) {
            case OWN -> List.of(new Router(file, mount.target()));
            case BEFORE, INSTEAD -> List.of(declared(file, mount.target(), mount.line(), mount.endLine()));
            case MODULE -> modules(file, mount.target());
            case INHERITED ->
                linker.uses(file).stream()
                        .filter(link -> link.relation() == Relation.EXTENDS
                                && link.from() >= 0
                                && sources.definition(file, link.from()).line() == mount.line())
                        .map(this::routerAt)
                        .toList();
        };
    }

    /** The file that an import of this text leads to, or else the nearest Python module of that dotted name. */
    private List<Router> modules(int file, String name) {
        Stream<Integer> imported = linker.imports(file).stream()
                .filter(link -> link.name().equals(name))
                .map(Link::targetFile);
        String path = "/" + name.replace('.', '/');
        List<Target> named = Stream.of(path + ".py", path + "/__init__.py")
                .flatMap(end -> Arrays.stream(sources.filesNamed(RepoPaths.name(end)))
                        .filter(each -> ("/" + sources.path(each)).endsWith(end))
                        .mapToObj(each -> new Target(each, Link.WHOLE_FILE)))
                .toList();
        return Stream.concat(imported, Nearest.to(file, named, sources).stream().map(Target::file))
                .limit(1)
                .map(each -> new Router(each, MODULE))
                .toList();
    }

    /** The router that a name on these lines stands for, which another file may declare. */
    private Router declared(int file, String name, int line, int endLine) {
        boolean isLocal = name.isEmpty()
                || localNames.computeIfAbsent(file, this::namesDeclaredIn).contains(name);
        return (isLocal ? List.<Link>of() : linker.uses(file))
                .stream()
                        .filter(link ->
                                link.line() >= line && link.line() <= endLine && link.target() != Link.WHOLE_FILE)
                        .filter(link -> link.name().equals(DottedNames.lastPart(name)))
                        .findFirst()
                        .map(this::routerAt)
                        .orElse(new Router(file, name));
    }

    private Set<String> namesDeclaredIn(int file) {
        return sources.facts(file).definitions().stream()
                .filter(each -> !each.signature().contains("require("))
                .map(Definition::name)
                .collect(Collectors.toSet());
    }

    private Router routerAt(Link link) {
        return new Router(
                link.targetFile(),
                sources.definition(link.targetFile(), link.target()).name());
    }

    /** The path with the values of other files' constants in it, where one such constant fits. */
    String withConstants(String path, int file, int depth) {
        return CONSTANT.matcher(path).replaceAll(constant -> {
            List<Target> named =
                    depth < MAX_DEPTH ? Nearest.to(file, constants(constant.group(1)), sources) : List.of();
            return Matcher.quoteReplacement(
                    named.size() == 1
                            ? withConstants(
                                    values(named.get(0)).findFirst().orElseThrow(),
                                    named.get(0).file(),
                                    depth + 2)
                            : constant.group());
        });
    }

    private List<Target> constants(String dottedName) {
        String name = DottedNames.lastPart(dottedName);
        List<Target> named = Arrays.stream(sources.filesDefining(name))
                .boxed()
                .flatMap(file -> sources.facts(file)
                        .framework()
                        .references(Reference.Kind.PATH)
                        .map(value -> new Target(file, value.holder())))
                .filter(target ->
                        sources.definition(target.file(), target.index()).name().equals(name))
                .distinct()
                .toList();
        List<Target> qualified = named.stream()
                .filter(target -> sources.definition(target.file(), target.index())
                        .qualifiedName()
                        .endsWith(dottedName))
                .toList();
        return qualified.isEmpty() ? named : qualified;
    }

    private Stream<String> values(Target constant) {
        return sources.facts(constant.file())
                .framework()
                .references(Reference.Kind.PATH)
                .filter(value -> value.holder() == constant.index())
                .map(Reference::name);
    }
}
