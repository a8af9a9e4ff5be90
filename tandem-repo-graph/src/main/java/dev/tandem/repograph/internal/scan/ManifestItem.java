package dev.tandem.repograph.internal.scan;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.repograph.SkippedFile.Cause;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What was found at one path. It has either a key or a cause for being skipped.
 *
 * @param settled whether any later edit is sure to change the entry. A file that was read within a clock tick of its
 *     last edit could be edited again within that tick and look the same, so it is read again each time until settled.
 */
public record ManifestItem(
        Entry entry,
        boolean settled,
        @Nullable ContentKey key,
        @Nullable Cause skipped) {
    private static final long COARSE_TICK_NANOS = Duration.ofMillis(2100).toNanos();
    private static final long FINE_TICK_NANOS = Duration.ofMillis(50).toNanos();
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** {@code readAt} is a moment before the content was read. */
    public static ManifestItem text(Entry entry, Instant readAt, ContentKey key) {
        return new ManifestItem(entry, isSettled(entry, readAt), key, null);
    }

    public static ManifestItem skipped(Entry entry, Instant readAt, Cause cause) {
        // The other causes cost nothing to find again, and can lapse while the file stays the same.
        return new ManifestItem(entry, cause == Cause.BINARY && isSettled(entry, readAt), null, cause);
    }

    private static boolean isSettled(Entry entry, Instant readAt) {
        long tick = entry.changedNanos() % NANOS_PER_MILLI == 0 ? COARSE_TICK_NANOS : FINE_TICK_NANOS;
        return entry.changedNanos() < readAt.toEpochMilli() * NANOS_PER_MILLI - tick;
    }

    public String path() {
        return entry.path();
    }

    /** Whether the file is certainly as it was, given its entry now. */
    public boolean isUnchanged(Entry now) {
        return settled
                && entry.kind() == now.kind()
                && entry.size() == now.size()
                && entry.modifiedNanos() == now.modifiedNanos()
                && entry.changedNanos() == now.changedNanos();
    }
}
