package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Mount;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the routes of one file, and the prefixes that it gives to routers here or elsewhere. */
final class RouteReader {
    /**
     * Where a call registers its routes.
     *
     * @param root the name under which a {@link Mount} can give it a prefix
     * @param prefix what this file's groups add to that
     */
    private record Router(String root, String prefix) {
        Router plus(String path) {
            return new Router(root, RoutePath.join(prefix, path));
        }
    }

    /** A call whose arguments hold routes, or the handler of one. */
    private record Block(Node node, Router router, boolean isGroup) {}

    private static final Pattern EMPTY_LIST = Pattern.compile("\\{\\s*}|\\[\\s*]");

    final List<Route> routes = new ArrayList<>();
    final List<Mount> mounts = new ArrayList<>();
    private final SourceFile file;
    private final NavigableMap<Integer, Block> blocks = new TreeMap<>();
    private boolean hasGroups;

    RouteReader(SourceFile file) {
        this.file = file;
    }

    void route(SourceFile.Match match) {
        Site site = match.site();
        boolean annotates = site.shape() == Shape.ANNOTATION;
        if (annotates && !file.isA(match.holder(), ScopeKind.FUNCTION)) {
            return;
        }
        Router router = routerOf(site, match.holder(), 0);
        List<String> paths = isComputed(match) ? List.of() : paths(match);
        int line = site.arguments().isEmpty() || annotates
                ? site.node().line()
                : site.arguments().get(0).tokenBefore().line();
        for (String path : paths) {
            for (String method : HttpMethods.of(site, match.rule())) {
                String whole = RoutePath.join(router.prefix(), path);
                routes.add(
                        annotates
                                ? onFunction(method, whole, router.root(), match.holder(), line)
                                : new Route(
                                        method,
                                        whole,
                                        router.root(),
                                        handler(match),
                                        Definition.TOP_LEVEL,
                                        line,
                                        line,
                                        site.node().endLine()));
            }
        }
        open(site, router, false);
    }

    private Route onFunction(String method, String path, String router, int index, int line) {
        Definition function = file.definition(index);
        return new Route(
                method,
                path,
                router,
                function.qualifiedName(),
                index,
                line,
                Math.min(line, function.startLine()),
                function.endLine());
    }

    /** A site without a path stands for its router's own. */
    private List<String> paths(SourceFile.Match match) {
        List<String> paths = file.names(match);
        return paths.isEmpty() || hasOnlyHandler(match) ? List.of("") : paths;
    }

    /** Whether something stands in the path's place that is no path, or none that the file can tell. */
    private boolean isComputed(SourceFile.Match match) {
        Node written = match.site().argument(match.rule().nameAt());
        return !hasOnlyHandler(match)
                && written.exists()
                && !EMPTY_LIST.matcher(written.text()).matches()
                && file.names(match).isEmpty();
    }

    private static boolean hasOnlyHandler(SourceFile.Match match) {
        return match.rule().meaning() == Rule.Meaning.ROUTE
                && match.site().shape() == Shape.CALL
                && match.site().arguments().size() == 1
                && !Strings.LITERALS.contains(match.site().values().get(0).type());
    }

    /** A call stands for the handler that it wraps, or else for the function that makes one. */
    private static String handler(SourceFile.Match match) {
        Node handler = match.site().argument(match.rule().targetAt());
        return Site.at(handler)
                .map(call -> call.receiver().exists()
                        ? DottedNames.join(Variables.dottedName(call.receiver()), call.name())
                        : Variables.dottedName(call.argument(List.of("0"))))
                .orElse(Variables.dottedName(handler));
    }

    void group(SourceFile.Match match) {
        Site site = match.site();
        if (site.shape() != Shape.ANNOTATION) {
            hasGroups = true;
            open(site, routerOf(site, match.holder(), 0).plus(paths(match).get(0)), true);
        } else if (match.holder() != Definition.TOP_LEVEL) {
            Definition type = file.definition(match.holder());
            for (String prefix : paths(match)) {
                mounts.add(new Mount(Mount.Kind.OWN, "", prefix, type.name(), type.line(), type.line()));
                if (type.signature().matches(".*(\\bextends\\b|\\bimplements\\b|:).*")) {
                    mounts.add(new Mount(Mount.Kind.INHERITED, "", prefix, type.name(), type.line(), type.line()));
                }
            }
        }
    }

    void router(SourceFile.Match match) {
        Node made = match.site().node();
        file.names(match).forEach(prefix -> mount(Mount.Kind.OWN, new Router("", prefix), variableFor(made), made));
    }

    /** The name that a call, or the chain that starts with it, is assigned to; empty if none. */
    private static String variableFor(Node call) {
        Node outer = call;
        while (outer.exists() && outer.startByte() == call.startByte()) {
            outer = outer.parent();
        }
        return Variables.ASSIGNMENTS.contains(outer.type()) ? Variables.assignedBy(outer) : "";
    }

    void mount(SourceFile.Match match) {
        Site site = match.site();
        Node target = site.argument(match.rule().targetAt());
        if (target.is("tuple")) {
            target = target.first();
        }
        boolean hasPrefix = !site.argument(match.rule().nameAt()).equals(target);
        for (String prefix : hasPrefix ? paths(match) : List.of("")) {
            // Middleware stands where a prefix may, and is as unknown as a constant from another file.
            boolean isPath = prefix.startsWith("/") || prefix.matches("\\$\\{(\\w+\\.)*[A-Z_\\d]+}.*");
            Router parent = routerOf(site, match.holder(), 0).plus(isPath ? prefix : "");
            boolean replaces = match.rule().meaning() == Rule.Meaning.REMOUNT && isPath;
            Optional<String> module = module(target);
            String name = Site.at(target).map(Site::name).orElse(Variables.dottedName(target));
            mount(
                    module.isPresent() ? Mount.Kind.MODULE : replaces ? Mount.Kind.INSTEAD : Mount.Kind.BEFORE,
                    parent,
                    module.orElse(name),
                    site.node());
        }
    }

    /** The module that an expression names by a string, as {@code require} does. */
    private Optional<String> module(Node target) {
        String name = Variables.dottedName(target);
        Node value = name.isEmpty() ? target : file.variables.valueOf(name, target);
        Node text = Site.at(value)
                .filter(call -> call.name().equals("require"))
                .map(call -> call.argument(List.of("0")))
                .orElse(value);
        return Strings.LITERALS.contains(text.type()) ? Optional.of(file.strings.content(text)) : Optional.empty();
    }

    private void mount(Mount.Kind kind, Router parent, String target, Node at) {
        if (!target.isEmpty()) {
            mounts.add(new Mount(kind, parent.root(), parent.prefix(), target, at.line(), at.endLine()));
        }
    }

    /** A function that is called in a group's block, or is given a group, registers its routes there. */
    void followGroupsIntoFunctions() {
        if (!hasGroups) {
            return;
        }
        file.root.forEachBelow(Site.ARGUMENT_LISTS::contains, arguments -> {
            Site call = Site.call(arguments);
            if (call.name().matches("\\w+") && file.match(call).isEmpty()) {
                int holder = file.offsets.around(arguments);
                Stream.concat(
                                call.values().stream().map(value -> evaluate(value, holder, 0)),
                                blockAround(call.node())
                                        .filter(block -> block.isGroup()
                                                && call.node().parent().is("statements"))
                                        .map(Block::router)
                                        .stream())
                        .filter(router -> !router.prefix().isEmpty())
                        .forEach(router -> mount(Mount.Kind.BEFORE, router, call.name(), call.node()));
            }
        });
    }

    private void open(Site site, Router router, boolean isGroup) {
        if (!site.arguments().isEmpty()) {
            Node last = site.arguments().get(site.arguments().size() - 1);
            blocks.put(last.startByte(), new Block(last, router, isGroup));
        }
    }

    private Optional<Block> blockAround(Node node) {
        return Stream.iterate(node, Node::exists, Node::parent)
                .flatMap(outer -> Stream.ofNullable(blocks.get(outer.startByte()))
                        .filter(block -> block.node().equals(outer)))
                .findFirst();
    }

    private Router routerOf(Site site, int holder, int depth) {
        if (site.receiver().exists()) {
            return evaluate(site.receiver(), holder, depth);
        }
        if (site.shape() == Shape.ANNOTATION) {
            return named(file.definition(holder).parent());
        }
        Node assignment = Stream.iterate(site.node(), Node::exists, Node::parent)
                .filter(outer -> outer.is("assignment") || outer.is("augmented_assignment"))
                .findFirst()
                .orElse(Node.NONE);
        return blockAround(site.node())
                .map(Block::router)
                .orElse(assignment.exists() ? new Router(Variables.assignedBy(assignment), "") : named(holder));
    }

    private Router named(int definition) {
        return new Router(
                definition == Definition.TOP_LEVEL
                        ? ""
                        : file.definition(definition).name(),
                "");
    }

    /** The router that an expression gives. Any call in a chain but a group's gives back its receiver. */
    private Router evaluate(Node expression, int holder, int depth) {
        if (Site.at(expression).filter(site -> means(site, Rule.Meaning.ROUTER)).isPresent()) {
            return new Router(variableFor(expression), "");
        }
        Optional<Site> call = Site.at(expression).filter(site -> site.receiver().exists());
        if (call.isPresent() && depth < Site.MAX_CHAIN) {
            Router receiver = routerOf(call.get(), holder, depth + 1);
            return file.match(call.get())
                    .filter(match -> match.rule().meaning() == Rule.Meaning.GROUP)
                    .map(match -> receiver.plus(paths(match).get(0)))
                    .orElse(receiver);
        }
        String name = Variables.dottedName(expression);
        Node value = name.isEmpty() || depth >= Site.MAX_CHAIN ? Node.NONE : file.variables.valueOf(name, expression);
        if (isGroup(value)) {
            return evaluate(value, holder, depth + 1);
        }
        Pattern asWord = Pattern.compile("[(, ]" + Pattern.quote(name) + "\\b");
        return file.outwards(holder)
                .filter(index -> !value.exists() && file.isA(index, ScopeKind.FUNCTION))
                .filter(function ->
                        asWord.matcher(file.definition(function).signature()).find())
                .findFirst()
                .map(this::named)
                .orElse(new Router(name, ""));
    }

    private boolean isGroup(Node value) {
        return Site.at(value).stream()
                .flatMap(call -> Stream.concat(Stream.of(call), call.earlierCalls()))
                .anyMatch(call -> means(call, Rule.Meaning.GROUP));
    }

    private boolean means(Site site, Rule.Meaning meaning) {
        return file.match(site)
                .filter(match -> match.rule().meaning() == meaning)
                .isPresent();
    }
}
