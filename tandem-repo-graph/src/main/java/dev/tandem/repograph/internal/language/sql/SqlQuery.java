package dev.tandem.repograph.internal.language.sql;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.facts.Reference;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The tables and columns that a statement names. It need not be whole or valid, as the parts of a dynamic query are not. */
public final class SqlQuery {
    private static final Set<String> BEFORE_TABLE = NameSet.of("from join into update references");
    private static final Set<String> KEYWORDS = NameSet.of("""
            add all alter and as asc between by case cascade constraint create cross default delete desc distinct drop duplicate
            else end exists false fetch for foreign from full group having if ignore in index inner insert into is join key
            lateral left like limit natural not null offset on only or order outer primary references returning right select set
            table then true union unique update using values when where with
            """);
    private static final int MAX_TABLES = 20;

    private final List<SqlTokens.Token> tokens;
    /** By alias, or by their own name, in lower case. */
    private final Map<String, String> tables = new LinkedHashMap<>();

    private final BitSet tableNames = new BitSet();
    private final BitSet aliases = new BitSet();

    SqlQuery(List<SqlTokens.Token> tokens) {
        this.tokens = tokens;
        for (int i = 0; i < tokens.size(); i++) {
            boolean indexed =
                    token(i).is("on") && token(0).is("create") && (token(1).is("index") || token(2).is("index"));
            if (token(i).isOneOf(BEFORE_TABLE) || indexed || (token(i).is("table") && i == 1)) {
                int next = readTable(i + 1);
                while (token(i).is("from") && token(next).is(",")) {
                    next = readTable(next + 1);
                }
            }
        }
    }

    /** The references of a string in code that starts as a query does. None if it names no table, as a sentence may not. */
    public static List<Reference> inCode(String text, int firstLine, int holder) {
        SqlQuery query = new SqlQuery(SqlTokens.of(text, firstLine).tokens);
        return query.references(holder, query.tables());
    }

    /** Gives the index after the table and its alias. */
    private int readTable(int start) {
        int first = start;
        while (token(first).isOneOf(Set.of("only", "if", "exists"))) {
            first++;
        }
        int name = SqlTokens.lastPart(tokens, first);
        if (!token(name).isName()
                || token(name).isOneOf(KEYWORDS)
                || (name > first && tables.containsKey(lowerCase(name - 2)))) {
            return start;
        }
        tableNames.set(name);
        aliases.set(first, name);
        tables.put(lowerCase(name), token(name).text());
        int alias = token(name + 1).is("as") ? name + 2 : name + 1;
        if (!token(alias).isName() || token(alias).isOneOf(KEYWORDS)) {
            return name + 1;
        }
        aliases.set(alias);
        tables.put(lowerCase(alias), token(name).text());
        return alias + 1;
    }

    List<String> tables() {
        return tables.values().stream().distinct().limit(MAX_TABLES).toList();
    }

    /**
     * Each table and column once, where it first comes.
     *
     * @param inScope the tables that a column without a qualifier may belong to
     */
    List<Reference> references(int holder, List<String> inScope) {
        Map<List<Object>, Reference> found = new LinkedHashMap<>();
        for (int i = 0; i < tokens.size(); i++) {
            SqlTokens.Token token = token(i);
            String owner = token(i - 1).is(".") ? tables.get(lowerCase(i - 2)) : null;
            List<String> homes = tableNames.get(i) ? List.of() : owner == null ? inScope : List.of(owner);
            if (tableNames.get(i) || (isColumn(i) && !homes.isEmpty())) {
                Reference.Kind kind = tableNames.get(i) ? Reference.Kind.TABLE : Reference.Kind.COLUMN;
                found.putIfAbsent(
                        List.of(lowerCase(i), homes), new Reference(kind, token.text(), holder, token.line(), homes));
            }
        }
        return List.copyOf(found.values());
    }

    private boolean isColumn(int index) {
        return token(index).isName()
                && !aliases.get(index)
                && (token(index - 1).is(".") || !token(index).isOneOf(KEYWORDS))
                && !token(index - 1).is("as")
                && !token(index + 1).is("(")
                && !token(index + 1).is(".");
    }

    private SqlTokens.Token token(int index) {
        return SqlTokens.at(tokens, index);
    }

    private String lowerCase(int index) {
        return token(index).text().toLowerCase(Locale.ROOT);
    }
}
