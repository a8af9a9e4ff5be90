package dev.tandem.repograph.internal.language.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A value in a build file of any format. Asking one for what it does not have gives {@link #MISSING} or nothing, so a
 * path through a file of the wrong shape needs no checks on the way.
 */
public final class Setting {
    public static final Setting MISSING = new Setting(Kind.MISSING, "", List.of(), Map.of());

    static final Setting NULL = new Setting(Kind.NULL, "", List.of(), Map.of());

    private enum Kind {
        MISSING,
        NULL,
        STRING,
        /** A number or a boolean. */
        LITERAL,
        LIST,
        TABLE
    }

    private final Kind kind;
    private final String text;
    private final List<Setting> items;
    private final Map<String, Setting> entries;

    private Setting(Kind kind, String text, List<Setting> items, Map<String, Setting> entries) {
        this.kind = kind;
        this.text = text;
        this.items = items;
        this.entries = entries;
    }

    static Setting string(String text) {
        return new Setting(Kind.STRING, text, List.of(), Map.of());
    }

    static Setting literal(String text) {
        return new Setting(Kind.LITERAL, text, List.of(), Map.of());
    }

    static Setting list(List<Setting> items) {
        return new Setting(Kind.LIST, "", items, Map.of());
    }

    static Setting table(Map<String, Setting> entries) {
        return new Setting(Kind.TABLE, "", List.of(), entries);
    }

    public boolean isMissing() {
        return kind == Kind.MISSING;
    }

    public boolean isString() {
        return kind == Kind.STRING;
    }

    public boolean isTable() {
        return kind == Kind.TABLE;
    }

    public Setting get(String key) {
        return entries.getOrDefault(key, MISSING);
    }

    /** Whether the key is there, and not null. */
    public boolean has(String key) {
        return get(key).hasValue();
    }

    /** A string, number or boolean as it is written; empty for anything else. */
    public String text() {
        return text;
    }

    /** As {@link #text}, but the fallback if it is missing or null. */
    public String textOr(String fallback) {
        return hasValue() ? text : fallback;
    }

    public List<Setting> items() {
        return items;
    }

    /** In the file's order. */
    public Map<String, Setting> entries() {
        return entries;
    }

    /** The strings of a setting that may be one string or a list of them. */
    public List<String> strings() {
        if (isString()) {
            return List.of(text);
        }
        List<String> strings = new ArrayList<>(items.size());
        for (Setting item : items) {
            if (item.isString()) {
                strings.add(item.text);
            }
        }
        return strings;
    }

    private boolean hasValue() {
        return kind != Kind.MISSING && kind != Kind.NULL;
    }
}
