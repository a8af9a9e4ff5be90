package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.CodeLinks;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables, columns and mapper statements that a name stands for, and the entities that stand for tables. */
final class Tables {
    private static final int MAX_SUPERTYPES = 6;

    /** @param table that of a column; otherwise empty */
    private record Name(SymbolKind kind, String table, String name) {
        Name {
            if (kind != SymbolKind.STATEMENT) {
                table = Reference.Kind.TABLE.canonical(table);
                name = Reference.Kind.TABLE.canonical(name);
            }
        }
    }

    private final Sources sources;
    private final CodeLinks linker;

    /** The definitions of each script and mapper that has been looked in. One schema may have thousands. */
    private final Map<Integer, Map<Name, List<Target>>> byFile = new ConcurrentHashMap<>();

    Tables(Sources sources, CodeLinks linker) {
        this.sources = sources;
        this.linker = linker;
    }

    /** The definitions of a table in SQL. A query may also name an entity, or a table that only an entity declares. */
    List<Target> table(Reference reference) {
        List<Target> inSql = inSql(new Name(SymbolKind.TABLE, "", reference.name()));
        return reference.kind() == Reference.Kind.ENTITY
                ? inSql
                : Stream.concat(inSql.stream(), entities(reference.name(), inSql.isEmpty()))
                        .toList();
    }

    /** The definitions of a column in SQL, and the fields that stand for it as {@link #table} has it. */
    List<Target> column(int file, Reference reference) {
        List<Target> found = new ArrayList<>();
        if (reference.tables().isEmpty()) {
            Target superclass = new Target(
                    file, sources.definition(file, reference.holder()).parent());
            tablesOfSubclasses(superclass, 0).forEach(table -> found.addAll(columnInSql(table, reference.name())));
        }
        for (String table : reference.tables()) {
            List<Target> inSql = columnInSql(table, reference.name());
            found.addAll(inSql);
            entities(table, inSql.isEmpty()).forEach(entity -> {
                fields(entity, reference.name(), 0).forEach(found::add);
                tablesOf(entity).forEach(stored -> found.addAll(columnInSql(stored, reference.name())));
            });
        }
        return found.stream().distinct().toList();
    }

    private List<Target> columnInSql(String table, String name) {
        return inSql(new Name(SymbolKind.COLUMN, table, name));
    }

    private List<Target> inSql(Name name) {
        return Arrays.stream(sources.filesListedUnder(name.name()))
                .filter(this::isScript)
                .boxed()
                .flatMap(file -> definedIn(file, name).stream())
                .toList();
    }

    private boolean isScript(int file) {
        return sources.language(file).equals(DataFormats.SQL);
    }

    private Stream<Target> entities(String name, boolean byTableToo) {
        int[] storedIn = byTableToo ? sources.filesListedUnder(Reference.Kind.ENTITY.indexKey(name)) : new int[0];
        return IntStream.concat(Arrays.stream(sources.filesDefining(name)), Arrays.stream(storedIn))
                .filter(file -> !isScript(file))
                .distinct()
                .boxed()
                .flatMap(file -> sources.facts(file)
                        .framework()
                        .references(Reference.Kind.ENTITY)
                        .filter(entity ->
                                sources.definition(file, entity.holder()).name().equals(name)
                                        || (byTableToo && same(entity.name(), name)))
                        .map(entity -> new Target(file, entity.holder())));
    }

    /** The fields of an entity or its superclasses that have this name, or a column of this name. */
    private Stream<Target> fields(Target type, String name, int depth) {
        List<Target> own = sources.facts(type.file())
                .framework()
                .references(Reference.Kind.COLUMN)
                .filter(column -> column.holder() >= 0)
                .filter(column -> {
                    Definition field = sources.definition(type.file(), column.holder());
                    return field.parent() == type.index() && (same(field.name(), name) || same(column.name(), name));
                })
                .map(column -> new Target(type.file(), column.holder()))
                .toList();
        return !own.isEmpty() || depth == MAX_SUPERTYPES
                ? own.stream()
                : supertypeLinks(type.file())
                        .filter(link -> link.from() == type.index())
                        .flatMap(link -> fields(new Target(link.targetFile(), link.target()), name, depth + 1));
    }

    private Stream<String> tablesOf(Target type) {
        return sources.facts(type.file())
                .framework()
                .references(Reference.Kind.ENTITY)
                .filter(entity -> entity.holder() == type.index())
                .map(Reference::name);
    }

    private Stream<String> tablesOfSubclasses(Target type, int depth) {
        return Arrays.stream(
                        depth == MAX_SUPERTYPES
                                ? new int[0]
                                : sources.filesMentioning(definition(type).name()))
                .filter(file -> sources.facts(file).framework().references().stream()
                        .anyMatch(each -> each.kind() == Reference.Kind.ENTITY || each.kind() == Reference.Kind.COLUMN))
                .boxed()
                .flatMap(file -> supertypeLinks(file)
                        .filter(link -> link.targetFile() == type.file() && link.target() == type.index())
                        .flatMap(link -> Stream.concat(
                                tablesOf(new Target(file, link.from())),
                                tablesOfSubclasses(new Target(file, link.from()), depth + 1))));
    }

    private Stream<Link> supertypeLinks(int file) {
        return linker.uses(file).stream()
                .filter(link -> link.relation() == Relation.EXTENDS && link.from() >= 0 && link.target() >= 0);
    }

    /** The statements of this id in the mapper files of an interface. */
    List<Target> statements(String namespace, String id) {
        return Arrays.stream(sources.filesListedUnder(Reference.Kind.MAPPER.indexKey(namespace)))
                .filter(file -> sources.facts(file)
                        .framework()
                        .references(Reference.Kind.MAPPER)
                        .anyMatch(mapper -> mapper.name().equals(namespace)))
                .boxed()
                .flatMap(file -> definedIn(file, new Name(SymbolKind.STATEMENT, "", id)).stream())
                .toList();
    }

    /** The statement that a mapper file names, by its id alone or after a namespace. */
    List<Target> statement(int file, String name) {
        List<Target> own = definedIn(file, new Name(SymbolKind.STATEMENT, "", name));
        return own.isEmpty() ? statements(DottedNames.withoutLastPart(name), DottedNames.lastPart(name)) : own;
    }

    private List<Target> definedIn(int file, Name name) {
        return byFile.computeIfAbsent(file, this::definitionsByName).getOrDefault(name, List.of());
    }

    private Map<Name, List<Target>> definitionsByName(int file) {
        return IntStream.range(0, sources.facts(file).definitions().size())
                .mapToObj(index -> new Target(file, index))
                .collect(Collectors.groupingBy(target -> {
                    Definition each = definition(target);
                    return new Name(each.kind(), each.kind() == SymbolKind.COLUMN ? each.owner() : "", each.name());
                }));
    }

    private Definition definition(Target target) {
        return sources.definition(target.file(), target.index());
    }

    private static boolean same(String one, String other) {
        return Reference.Kind.TABLE.canonical(one).equals(Reference.Kind.TABLE.canonical(other));
    }
}
