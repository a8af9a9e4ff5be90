package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;
import java.util.Locale;

/**
 * A name that a framework looks up, such as a config key in a string or a table in a query.
 *
 * @param holder the index of the definition that it belongs to, or {@link Definition#TOP_LEVEL}
 * @param tables for a column, the tables that it may belong to
 */
public record Reference(Kind kind, String name, int holder, int line, List<String> tables) {
    /** What the name stands for. The order is part of the stored format. */
    public enum Kind {
        /** An annotation, decorator or attribute, without its package. */
        ANNOTATION,
        /** A config key or an environment variable. */
        SETTING,
        /** A config key together with all those below it. */
        SECTION,
        MESSAGE,
        VIEW,
        /** An HTTP method and a path. */
        REQUEST,
        /** A table in a query, or an entity that stands for one. */
        TABLE,
        /** The table that its holder is stored in. */
        ENTITY,
        COLUMN,
        /** A statement of a mapper file. */
        STATEMENT,
        /** The interface that a mapper file implements. */
        MAPPER,
        /** The value of its holder, a constant that routes in other files may be written with. */
        PATH;

        /** The name as it is compared. Frameworks spell a key or a column in any case, with or without dashes. */
        public String canonical(String name) {
            return switch (this) {
                case SETTING, SECTION, TABLE, ENTITY, COLUMN ->
                    name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
                case ANNOTATION, MESSAGE, STATEMENT, MAPPER -> name;
                case VIEW -> RepoPaths.stem(name);
                case REQUEST, PATH -> "";
            };
        }

        /** What {@link Sources#filesListedUnder} takes, to give the files that may have such a reference. */
        public String indexKey(String name) {
            return this + " " + canonical(name);
        }
    }

    public Reference(Kind kind, String name, int holder, int line) {
        this(kind, name, holder, line, List.of());
    }
}
