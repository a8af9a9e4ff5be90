package dev.tandem.core.window;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a window last cut a conversation. It keeps the message at {@link #request}, and all from {@link #position} on.
 * The two differ when the cut fell among the tool rounds that a request led to. Positions count messages from 0.
 */
public final class Cut {
    /** Keeps everything. */
    public static final Cut NONE = new Cut(0, 0);

    private final long request;
    private final long position;

    private Cut(long request, long position) {
        if (request < 0 || request > position) {
            throw new IllegalArgumentException(
                    "Expected 0 <= request <= position, not " + request + " and " + position);
        }
        this.request = request;
        this.position = position;
    }

    /** Keeps every message from this position on. */
    public static Cut at(long position) {
        return new Cut(position, position);
    }

    /** Keeps the message at {@code request}, and every message from {@code position} on. */
    public static Cut of(long request, long position) {
        return new Cut(request, position);
    }

    /** The first message that is kept, and so where to start reading a stored session. */
    public long request() {
        return request;
    }

    public long position() {
        return position;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cut that && request == that.request && position == that.position;
    }

    @Override
    public int hashCode() {
        return Objects.hash(request, position);
    }

    @Override
    public String toString() {
        return request == position ? "from " + position : request + ", then from " + position;
    }
}
