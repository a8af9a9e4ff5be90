package dev.tandem.repograph.internal.language.sql;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.FrameworkFacts;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a schema or a migration: the tables, views and columns that it makes, and those that its other statements use. */
public final class SqlScript {
    private static final Set<String> STARTS = NameSet.of("create alter");
    private static final Set<String> VERBS = NameSet.of("""
            add alter change character convert disable drop enable modify order owner rename reset set validate
            """);
    private static final Set<String> MODIFIERS = NameSet.of(
            "or replace alter temp temporary global local unlogged virtual materialized cached memory if not exists only");
    private static final Set<String> CONSTRAINTS =
            NameSet.of("primary foreign unique check key index fulltext spatial exclude period partition");

    /** MySQL's options for a view or a routine, which stand before its kind. */
    private static final Set<String> OPTIONS = NameSet.of("algorithm definer sql");

    private static final Set<String> KINDS_WITH_OPTIONS = NameSet.of("view function procedure trigger event");

    /** No column can have one of these names without quotes. */
    private static final Set<String> RESERVED = NameSet.of("constraint like default");

    private final List<Definition> definitions = new ArrayList<>();
    /** A script of data repeats its tables on every line, so each name is kept where it first comes. */
    private final Map<Reference, Reference> references = new LinkedHashMap<>();

    private List<SqlTokens.Token> statement = List.of();

    private SqlScript() {}

    /**
     * The facts of a script whose secrets have been blanked, added to those that are known.
     *
     * @throws UnparsableException if a string, a comment or a table's brackets are not closed
     */
    public static FileFacts read(String text, FileFacts known) {
        SqlTokens all = SqlTokens.of(text, 1);
        if (all.unclosed.isPresent()) {
            throw new UnparsableException(
                    "a string or comment that opens on line " + all.unclosed.getAsInt() + " is not closed");
        }
        SqlScript script = new SqlScript();
        List<SqlTokens.Token> tokens = all.tokens;
        int start = 0;
        for (int i = 1; i <= tokens.size(); i++) {
            // Some dialects need no semicolon between statements.
            boolean startsNext = SqlTokens.at(tokens, i).isOneOf(STARTS)
                    && SqlTokens.at(tokens, i + 1).is("table");
            if (i == tokens.size() || startsNext || tokens.get(i - 1).is(";")) {
                script.read(tokens.subList(start, i));
                start = i;
            }
        }
        return known.with(script.definitions, FrameworkFacts.of(List.copyOf(script.references.values())));
    }

    private void read(List<SqlTokens.Token> tokens) {
        statement = tokens;
        int kind = afterOptions(afterModifiers(1));
        int name = SqlTokens.lastPart(tokens, afterModifiers(kind + 1));
        boolean ofTable = (token(kind).is("table") || token(kind).is("view"))
                && token(name).isName();
        if (ofTable && token(0).is("create")) {
            create(token(kind), name);
            return;
        }
        use(tokens, Definition.TOP_LEVEL);
        if (ofTable && token(0).is("alter")) {
            alter(token(name).text(), items(tokens.subList(name + 1, tokens.size())));
        } else if (ofTable && token(0).is("rename")) {
            items(tokens.subList(kind + 1, tokens.size())).stream()
                    .filter(pair -> !pair.isEmpty())
                    .forEach(pair -> renamedTo(pair.get(pair.size() - 1)));
        }
    }

    private void create(SqlTokens.Token kind, int nameAt) {
        SqlTokens.Token name = token(nameAt);
        int table = definitions.size();
        String signature = kind.text().toLowerCase(Locale.ROOT) + " " + name.text();
        definitions.add(new Definition(
                name.text(),
                SymbolKind.TABLE,
                Definition.TOP_LEVEL,
                "",
                signature,
                name.line(),
                token(0).line(),
                token(statement.size() - 1).line()));
        if (!token(nameAt + 1).is("(") || kind.is("view")) {
            use(statement.subList(nameAt + 1, statement.size()), table);
            return;
        }
        for (List<SqlTokens.Token> item : items(statement.subList(nameAt + 2, closing(nameAt + 1)))) {
            boolean isColumn = column(item, table, name.text());
            foreignKey(item, isColumn ? definitions.size() - 1 : table);
        }
    }

    private void foreignKey(List<SqlTokens.Token> item, int holder) {
        IntStream.range(0, item.size())
                .filter(index -> item.get(index).is("references"))
                .findFirst()
                .ifPresent(index -> use(item.subList(index, item.size()), holder));
    }

    /** In SQL Server one {@code ADD} may be followed by several columns. */
    private void alter(String table, List<List<SqlTokens.Token>> actions) {
        boolean adding = false;
        for (List<SqlTokens.Token> action : actions) {
            SqlTokens.Token verb = SqlTokens.at(action, 0);
            if (adding && !verb.isOneOf(VERBS) && SqlTokens.at(action, 1).isName()) {
                column(action, Definition.TOP_LEVEL, table);
            } else {
                adding = verb.is("add");
                apply(table, action);
            }
        }
    }

    /** A column that a migration adds or renames is defined there. */
    private void apply(String table, List<SqlTokens.Token> action) {
        int start = SqlTokens.at(action, 1).is("column") ? 2 : 1;
        while (SqlTokens.at(action, start).isOneOf(MODIFIERS)) {
            start++;
        }
        SqlTokens.Token verb = SqlTokens.at(action, 0);
        SqlTokens.Token next = SqlTokens.at(action, start + 1);
        if (verb.is("rename") && SqlTokens.at(action, 1).is("to")) {
            renamedTo(next);
        } else if (verb.is("add") && SqlTokens.at(action, start).is("(")) {
            items(action.subList(start + 1, Math.max(start + 1, action.size() - 1)))
                    .forEach(item -> column(item, Definition.TOP_LEVEL, table));
        } else if (verb.is("add") || verb.is("change") || (verb.is("rename") && next.is("to"))) {
            int name = start + (verb.is("add") ? 0 : verb.is("change") ? 1 : 2);
            column(action.subList(Math.min(name, action.size()), action.size()), Definition.TOP_LEVEL, table);
        }
    }

    private void renamedTo(SqlTokens.Token name) {
        if (name.isName()) {
            int line = name.line();
            definitions.add(new Definition(
                    name.text(), SymbolKind.TABLE, Definition.TOP_LEVEL, "", "table " + name.text(), line, line, line));
        }
    }

    private boolean column(List<SqlTokens.Token> item, int parent, String table) {
        SqlTokens.Token name = SqlTokens.at(item, 0);
        SqlTokens.Token type = SqlTokens.at(item, 1);
        // A column may be named "key". Then a type follows, and no list of columns.
        boolean isConstraint = name.isOneOf(CONSTRAINTS)
                && (type.is("key")
                        || type.is("index")
                        || IntStream.range(1, Math.min(5, item.size()))
                                .anyMatch(at -> item.get(at).is("(")
                                        && (at == 1
                                                || SqlTokens.at(item, at + 1).isName())));
        if (!name.isName() || isConstraint || name.isOneOf(RESERVED)) {
            return false;
        }
        String signature = name.text() + (type.isName() ? " " + type.text() : "");
        definitions.add(new Definition(
                name.text(),
                SymbolKind.COLUMN,
                parent,
                table,
                signature,
                name.line(),
                name.line(),
                item.get(item.size() - 1).line()));
        return true;
    }

    private void use(List<SqlTokens.Token> tokens, int holder) {
        SqlQuery query = new SqlQuery(tokens);
        query.references(holder, query.tables())
                .forEach(each -> references.putIfAbsent(
                        new Reference(each.kind(), each.name(), holder, 0, each.tables()), each));
    }

    /** What stands between the commas, outside brackets. */
    private static List<List<SqlTokens.Token>> items(List<SqlTokens.Token> list) {
        List<List<SqlTokens.Token>> items = new ArrayList<>();
        int start = 0;
        for (int i = 0, depth = 0; i <= list.size(); i++) {
            SqlTokens.Token token = SqlTokens.at(list, i);
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (i == list.size() || (depth == 0 && (token.is(",") || token.is(";")))) {
                items.add(list.subList(start, i));
                start = i + 1;
            }
        }
        return items;
    }

    private int closing(int open) {
        for (int i = open, depth = 0; i < statement.size(); i++) {
            depth += token(i).is("(") ? 1 : token(i).is(")") ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        throw new UnparsableException(
                "the bracket that opens on line " + token(open).line() + " is not closed");
    }

    private int afterOptions(int from) {
        return !token(from).isOneOf(OPTIONS)
                ? from
                : IntStream.range(from, statement.size())
                        .filter(index -> token(index).isOneOf(KINDS_WITH_OPTIONS))
                        .findFirst()
                        .orElse(from);
    }

    private int afterModifiers(int from) {
        int index = from;
        while (token(index).isOneOf(MODIFIERS)) {
            index++;
        }
        return index;
    }

    private SqlTokens.Token token(int index) {
        return SqlTokens.at(statement, index);
    }
}
