package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.FrameworkRules;
import dev.tandem.repograph.internal.language.resolve.CodeLinks;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves what frameworks look up by name, in one state of a repository. Safe for many threads. */
public final class FrameworkLinker {
    /** Uses are matched to routes by line, and generated code may have thousands of both on one. */
    private static final int MAX_USES_ON_LINE = 50;

    private final Sources sources;
    private final RouteTable routes;
    private final Resources resources;
    private final Tables tables;
    private final Map<Integer, List<Definition>> extended = new ConcurrentHashMap<>();

    public FrameworkLinker(Sources sources, CodeLinks linker, FrameworkRules rules) {
        this.sources = sources;
        routes = new RouteTable(sources, linker);
        resources = new Resources(sources, rules);
        tables = new Tables(sources, linker);
    }

    /**
     * The file's definitions, and after them its routes or config keys, or the template that it is. A route's name depends
     * on other files and a template's on its path, so neither is among the file's facts.
     */
    public List<Definition> symbols(int file) {
        List<Definition> definitions = sources.facts(file).definitions();
        List<RouteTable.Entry> entries = routes.in(file);
        if (entries.isEmpty()) {
            return definitions.isEmpty() ? extended.computeIfAbsent(file, resources::symbols) : definitions;
        }
        return extended.computeIfAbsent(
                file,
                any -> Stream.concat(definitions.stream(), entries.stream().map(RouteTable.Entry::definition))
                        .toList());
    }

    /** The routes that take a request such as {@code GET /owners/7}, or a path alone. None if the text is neither. */
    public List<Target> routes(String request) {
        return routes.named(request);
    }

    /** Where settings or messages of this name are set. */
    public List<Target> keys(String name) {
        return Stream.of(Reference.Kind.SETTING, Reference.Kind.MESSAGE)
                .flatMap(kind -> resources.named(kind, name).stream())
                .distinct()
                .toList();
    }

    /** The links that the file's references make, and those from its mapper methods to their statements. */
    public List<Link> references(int file) {
        FileFacts facts = sources.facts(file);
        List<Link> links = new ArrayList<>();
        for (Reference reference : facts.framework().references()) {
            List<Target> targets = targets(file, reference);
            int from = resources.isTemplate(file) ? 0 : reference.holder();
            if (reference.kind() == Reference.Kind.REQUEST) {
                LinkCollector.choose(
                        targets,
                        Confidence.INFERRED,
                        (route, sure) ->
                                links.add(link(Relation.CALLS, from, reference.line(), reference.name(), route, sure)));
            } else {
                Confidence sure =
                        reference.kind() == Reference.Kind.STATEMENT ? Confidence.EXTRACTED : Confidence.INFERRED;
                targets.stream()
                        .filter(target -> target.file() != file || !isItself(target, reference))
                        .forEach(target -> links.add(
                                link(Relation.REFERENCES, from, reference.line(), reference.name(), target, sure)));
            }
        }
        for (int index = 0; index < facts.definitions().size(); index++) {
            Definition method = facts.definitions().get(index);
            if (method.parent() >= 0 && facts.definitions().get(method.parent()).kind() == SymbolKind.INTERFACE) {
                for (Target statement :
                        tables.statements(DottedNames.join(Uses.namespaceOf(facts), method.owner()), method.name())) {
                    links.add(
                            link(Relation.CALLS, index, method.line(), method.name(), statement, Confidence.EXTRACTED));
                }
            }
        }
        return links;
    }

    /** A field stands for its column, and a migration names the column that it adds. */
    private boolean isItself(Target target, Reference reference) {
        Definition symbol = symbols(target.file()).get(target.index());
        return target.index() == reference.holder()
                || (symbol.kind() == SymbolKind.COLUMN && symbol.line() == reference.line() && reference.holder() < 0);
    }

    private List<Target> targets(int file, Reference reference) {
        return switch (reference.kind()) {
            case ANNOTATION, MAPPER, PATH -> List.of();
            case REQUEST -> routes.requestedBy(file, reference.name());
            case STATEMENT -> tables.statement(file, reference.name());
            case TABLE, ENTITY -> nearestInSqlAndCode(file, tables.table(reference));
            case COLUMN -> nearestInSqlAndCode(file, tables.column(file, reference));
            case SETTING, SECTION, MESSAGE, VIEW ->
                Nearest.to(file, resources.named(reference.kind(), reference.name()), sources);
        };
    }

    private List<Target> nearestInSqlAndCode(int file, List<Target> targets) {
        Map<Boolean, List<Target>> inSql = targets.stream()
                .collect(Collectors.partitioningBy(
                        target -> sources.language(target.file()).equals(DataFormats.SQL)));
        return Stream.of(true, false)
                .flatMap(sql -> Nearest.to(file, inSql.getOrDefault(sql, List.of()), sources).stream())
                .toList();
    }

    /** The links from the file's routes to their handlers. A route that a call registers uses all that the call does. */
    public List<Link> handlers(int file, List<Link> uses) {
        List<Link> links = new ArrayList<>();
        Lazy<NavigableMap<Integer, List<Link>>> byLine = new Lazy<>(
                () -> uses.stream().collect(Collectors.groupingBy(Link::line, TreeMap::new, Collectors.toList())));
        for (RouteTable.Entry entry : routes.in(file)) {
            Route route = entry.route();
            int from = entry.target().index();
            if (route.annotated() != Definition.TOP_LEVEL) {
                links.add(link(
                        Relation.CALLS,
                        from,
                        route.line(),
                        DottedNames.lastPart(route.handler()),
                        new Target(file, route.annotated()),
                        Confidence.EXTRACTED));
                continue;
            }
            byLine.get().subMap(route.startLine(), true, route.endLine(), true).values().stream()
                    .flatMap(line -> line.stream().limit(MAX_USES_ON_LINE))
                    .filter(use -> use.target() >= 0)
                    .filter(use -> !use.name().equals(DottedNames.lastPart(route.router())))
                    .forEach(use -> links.add(link(
                            isFunction(use) ? Relation.CALLS : use.relation(),
                            from,
                            use.line(),
                            use.name(),
                            new Target(use.targetFile(), use.target()),
                            use.confidence())));
        }
        return links;
    }

    private boolean isFunction(Link use) {
        List<Definition> definitions = sources.facts(use.targetFile()).definitions();
        return use.target() < definitions.size()
                && ScopeKind.of(definitions.get(use.target()).kind()) == ScopeKind.FUNCTION;
    }

    private static Link link(Relation relation, int from, int line, String name, Target target, Confidence confidence) {
        return new Link(relation, from, line, name, target.file(), target.index(), confidence);
    }

    /** The files whose {@link #references} may lead to some of a file's symbols. None is missed. */
    public BitSet possibleUsers(int file, BitSet indexes) {
        List<Definition> symbols = symbols(file);
        Set<String> keys = new HashSet<>();
        BitSet users = new BitSet();
        List<Reference> mappers = sources.facts(file)
                .framework()
                .references(Reference.Kind.MAPPER)
                .toList();
        indexes.stream().mapToObj(symbols::get).forEach(symbol -> {
            switch (symbol.kind()) {
                case ROUTE -> keys.add(Reference.Kind.REQUEST.indexKey(""));
                case TEMPLATE ->
                    Stream.of(symbol.name(), RepoPaths.stem(symbol.name()))
                            .forEach(name -> keys.add(Reference.Kind.VIEW.indexKey(name)));
                case KEY -> keys.addAll(keysOfReaders(Resources.lookedUpAs(symbol.name())));
                case TABLE, COLUMN -> keys.addAll(keysOfQueries(symbol.name()));
                case STATEMENT -> {
                    users.set(file);
                    Arrays.stream(sources.filesDefining(symbol.name())).forEach(users::set);
                    mappers.forEach(
                            mapper -> keys.add(Reference.Kind.STATEMENT.indexKey(mapper.name() + "." + symbol.name())));
                }
                default -> {}
            }
        });
        for (Reference mapping : sources.facts(file).framework().references()) {
            boolean maps = mapping.kind() == Reference.Kind.ENTITY || mapping.kind() == Reference.Kind.COLUMN;
            if (maps && mapping.holder() >= 0 && indexes.get(mapping.holder())) {
                keys.addAll(keysOfQueries(mapping.name()));
                keys.addAll(keysOfQueries(symbols.get(mapping.holder()).name()));
            }
        }
        keys.forEach(key -> Arrays.stream(sources.filesListedUnder(key)).forEach(users::set));
        return users;
    }

    private static List<String> keysOfQueries(String name) {
        return Stream.of(Reference.Kind.TABLE, Reference.Kind.ENTITY, Reference.Kind.COLUMN)
                .map(kind -> kind.indexKey(name))
                .toList();
    }

    private static List<String> keysOfReaders(String key) {
        return Stream.concat(
                        Stream.of(Reference.Kind.SETTING.indexKey(key), Reference.Kind.MESSAGE.indexKey(key)),
                        Stream.iterate(key, section -> !section.isEmpty(), DottedNames::withoutLastPart)
                                .map(Reference.Kind.SECTION::indexKey))
                .toList();
    }

    /**
     * Hands on each reference to a name, with its file, whether or not the repository defines that name. Annotations may be
     * written with their sign and package.
     */
    public void forEachReference(String written, ObjIntConsumer<Reference> action) {
        boolean isAnnotation = written.startsWith("@");
        String annotation = DottedNames.lastPart(isAnnotation ? written.substring(1) : written);
        Set<String> keys = new HashSet<>(List.of(Reference.Kind.ANNOTATION.indexKey(annotation)));
        if (!isAnnotation) {
            keys.addAll(keysOfReaders(written));
            keys.addAll(List.of(Reference.Kind.TABLE.indexKey(written), Reference.Kind.ENTITY.indexKey(written)));
        }
        keys.stream()
                .flatMapToInt(key -> Arrays.stream(sources.filesListedUnder(key)))
                .distinct()
                .sorted()
                .forEach(file -> sources.facts(file).framework().references().stream()
                        .filter(reference -> keys.contains(reference.kind().indexKey(reference.name())))
                        .forEach(reference -> action.accept(reference, file)));
    }
}
