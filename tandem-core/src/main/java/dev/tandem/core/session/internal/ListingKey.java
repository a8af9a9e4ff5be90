package dev.tandem.core.session.internal;

import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionPage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session's place in a listing, newest first. Its text is a page's cursor, and is safe in a URL. */
public record ListingKey(Instant created, String id) implements Comparable<ListingKey> {
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,11})_(\\d{1,9})_([A-Za-z0-9._-]+)");
    private static final Comparator<ListingKey> ORDER = Comparator.comparing(ListingKey::created)
            .thenComparing(ListingKey::id)
            .reversed();

    public static ListingKey of(Session session) {
        return new ListingKey(session.created(), session.id());
    }

    public static ListingKey parse(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + cursor + "' is not the cursor of a page of sessions");
        }
        return new ListingKey(
                Instant.ofEpochSecond(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))), parts.group(3));
    }

    /** The page of {@code limit} sessions. One more than that in {@code found} shows that a page follows. */
    public static SessionPage page(List<Session> found, int limit) {
        return found.size() <= limit
                ? SessionPage.of(found, Optional.empty())
                : SessionPage.of(
                        found.subList(0, limit),
                        Optional.of(of(found.get(limit - 1)).cursor()));
    }

    public String cursor() {
        return created.getEpochSecond() + "_" + created.getNano() + "_" + id;
    }

    @Override
    public int compareTo(ListingKey other) {
        return ORDER.compare(this, other);
    }
}
