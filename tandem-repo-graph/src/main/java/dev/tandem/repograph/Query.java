package dev.tandem.repograph;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * What every query has: a limit and a scope. Queries are immutable: each method returns a changed one.
 *
 * @param <Q> the query's own class
 */
public abstract sealed class Query<Q extends Query<Q>>
        permits BundleQuery,
                ImpactQuery,
                NeighborQuery,
                OutlineQuery,
                PathQuery,
                SearchQuery,
                SourceQuery,
                SymbolQuery {
    private static final int MAX_LIMIT = 10_000;

    int limit;
    List<String> scope = List.of(".");

    Query(int limit) {
        this.limit = limit;
    }

    /** The most items that a list in the answer holds, from 1 to 10,000. */
    public final Q limit(int items) {
        return with(copy -> copy.limit = within("limit", items, MAX_LIMIT));
    }

    /** Keeps the answer to these files and folders. */
    public final Q scope(String... paths) {
        return scope(Arrays.asList(paths));
    }

    /** Keeps the answer to these files and folders. */
    public final Q scope(Collection<String> paths) {
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("The scope names no path; \".\" is the whole repository");
        }
        return with(copy -> copy.scope = List.copyOf(paths));
    }

    /** A copy of the subclass's own fields. */
    abstract Q copy();

    final Q with(Consumer<Q> change) {
        Q copy = copy();
        copy.limit = limit;
        copy.scope = scope;
        change.accept(copy);
        return copy;
    }

    static int within(String name, int value, int max) {
        if (value < 1 || value > max) {
            throw new IllegalArgumentException("%s is %s; expected 1 to %s".formatted(name, value, max));
        }
        return value;
    }

    static String notBlank(String name, String text) {
        if (text.codePoints().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF)) {
            throw new IllegalArgumentException("The " + name + " is blank");
        }
        return text.strip();
    }
}
