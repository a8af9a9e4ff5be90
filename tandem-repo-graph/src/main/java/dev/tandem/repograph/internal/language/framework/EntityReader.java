package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads which tables and columns a file's classes stand for. */
final class EntityReader {
    /** Spring Data derives a query from the name of a repository's method. */
    private static final Pattern REPOSITORY = Pattern.compile("Repository<(\\w+)");

    private static final Pattern DERIVED_QUERY =
            Pattern.compile("(?:find|read|get|query|search|stream|count|exists|delete|remove)\\w*?By(\\p{Lu}\\w*)");
    private static final Pattern CONNECTIVE = Pattern.compile("(?:OrderBy|And|Or|Asc|Desc)(?=\\p{Lu}|$)");
    private static final Pattern OPERATORS = Pattern.compile(
            "(?:Is|Not|Null|Equals|Between|LessThan|GreaterThan|Equal"
                    + "|After|Before|Like|Start(?:ing|s)With|End(?:ing|s)With|Contain(?:ing|s)|In|True|False|(?:All)?IgnoreCase)+$");

    private final SourceFile file;
    /** The table of each entity, by the class's index. It is empty for a superclass of entities. */
    private final Map<Integer, String> tables = new TreeMap<>();

    private final Map<Integer, List<String>> columns = new HashMap<>();
    private final Map<Integer, String> ownTables = new TreeMap<>();

    private final Set<Integer> joins = new HashSet<>();
    private final Set<Integer> withoutColumn = new HashSet<>();

    EntityReader(SourceFile file) {
        this.file = file;
    }

    void add(SourceFile.Match match) {
        int holder = match.holder();
        List<String> names = file.names(match).stream()
                .map(name -> name.replaceAll("[`\\\\\"]", ""))
                .filter(name -> !name.isEmpty())
                .toList();
        if (holder == Definition.TOP_LEVEL) {
            return;
        }
        if (match.rule().meaning() == Rule.Meaning.COLUMN) {
            columns.computeIfAbsent(holder, any -> new ArrayList<>()).addAll(names);
        } else if (match.rule().meaning() == Rule.Meaning.JOIN) {
            joins.add(holder);
        } else if (match.rule().meaning() == Rule.Meaning.TRANSIENT) {
            withoutColumn.add(holder);
        } else if (names.isEmpty()) {
            tables.putIfAbsent(
                    holder,
                    match.rule().meaning() == Rule.Meaning.ENTITY
                            ? file.definition(holder).name()
                            : "");
        } else {
            (match.rule().meaning() == Rule.Meaning.TABLE ? ownTables : tables)
                    .put(holder, DottedNames.lastPart(names.get(0)));
        }
    }

    List<Reference> references() {
        List<Reference> references = new ArrayList<>();
        ownTables.forEach((field, table) -> references.add(at(field, Reference.Kind.TABLE, table, List.of())));
        tables.forEach((type, table) -> {
            if (!table.isEmpty()) {
                references.add(at(type, Reference.Kind.ENTITY, table, List.of()));
            }
            Stream.concat(
                            file.fieldsOf(type).stream(),
                            columns.keySet().stream()
                                    .filter(member -> file.definition(member).parent() == type))
                    .filter(member -> !withoutColumn.contains(member))
                    .distinct()
                    .sorted()
                    .forEach(member -> references.addAll(columnsOf(member, table)));
        });
        for (int index = 0; index < file.offsets.definitions().size(); index++) {
            references.addAll(derivedQuery(index));
        }
        return references;
    }

    /** The column that joins a collection lies in the table of its items, which is commonly named as the field is. */
    private List<Reference> columnsOf(int member, String table) {
        String field = file.definition(member).name();
        List<String> named = columns.getOrDefault(member, List.of());
        List<String> homes = table.isEmpty()
                ? List.of()
                : ownTables.containsKey(member)
                        ? List.of(ownTables.get(member))
                        : !named.isEmpty()
                                        && file.definition(member).signature().contains("<")
                                ? List.of(table, field)
                                : List.of(table);
        return (named.isEmpty() ? List.of(joins.contains(member) ? field + "_id" : field) : named)
                .stream()
                        .map(column -> at(member, Reference.Kind.COLUMN, column, homes))
                        .toList();
    }

    private List<Reference> derivedQuery(int index) {
        Definition method = file.definition(index);
        if (method.parent() == Definition.TOP_LEVEL
                || file.definition(method.parent()).kind() != SymbolKind.INTERFACE) {
            return List.of();
        }
        Matcher entity = REPOSITORY.matcher(file.definition(method.parent()).signature());
        Matcher query = DERIVED_QUERY.matcher(method.name());
        return !entity.find() || !query.matches()
                ? List.of()
                : CONNECTIVE
                        .splitAsStream(query.group(1))
                        .map(criterion -> OPERATORS.matcher(criterion).replaceFirst(""))
                        .filter(property -> !property.isEmpty())
                        .map(property -> at(index, Reference.Kind.COLUMN, property, List.of(entity.group(1))))
                        .toList();
    }

    private Reference at(int definition, Reference.Kind kind, String name, List<String> homes) {
        return new Reference(kind, name, definition, file.definition(definition).line(), homes);
    }
}
