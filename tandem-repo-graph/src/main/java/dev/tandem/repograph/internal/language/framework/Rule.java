package dev.tandem.repograph.internal.language.framework;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What some annotation, call or text means. The options are described in {@code docs/reference/frameworks.md}.
 *
 * @param nameAt where the name or path is: positions, argument names, or another annotation. The first that is there counts
 */
record Rule(
        Meaning meaning,
        List<String> nameAt,
        List<String> prefixAt,
        Optional<Pattern> match,
        List<String> methodsAt,
        Optional<String> defaultMethod,
        List<String> targetAt,
        Conditions conditions) {

    enum Meaning {
        ROUTE,
        /** A prefix for the routes of a class, or for those registered on a call's result or in its arguments. */
        GROUP,
        /** Makes a router. */
        ROUTER,
        MOUNT,
        /** A mount whose prefix takes the place of the router's own. */
        REMOUNT,
        REQUEST,
        SETTING,
        /** Binds the keys below a prefix to a class's fields. */
        SECTION,
        MESSAGE,
        VIEW,
        /** A class whose fields are the columns of a table. */
        ENTITY,
        /** A class whose fields are columns of its subclasses' tables. */
        SUPERCLASS,
        COLUMN,
        /** A field that holds another entity. Unless it is named, its column is the field's name with {@code _id}. */
        JOIN,
        /** A field that has no column. */
        TRANSIENT,
        /** A table that a field is stored in. */
        TABLE
    }

    /**
     * What else must hold of a site.
     *
     * @param imports a text that one of the file's imports contains
     * @param within annotations, one of which is on a type around the site
     * @param receiver what the name before the dot matches, or the call that made its value. Without a dot, the name is empty
     * @param with the name of a call among the arguments, or <code>{}</code> for a lambda after them
     * @param after the name of a call earlier in the same chain
     */
    record Conditions(
            Optional<String> imports,
            List<String> within,
            Optional<Pattern> receiver,
            Optional<String> with,
            Optional<String> after,
            boolean onType,
            int minArguments) {}

    /** The names in a value or a text: the first group of each match, or else all of it. */
    Stream<MatchResult> namesIn(String text) {
        return match.orElse(WHOLE).matcher(text).results();
    }

    private static final Pattern WHOLE = Pattern.compile("(?s)(.+)");
}
