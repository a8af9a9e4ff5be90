package dev.tandem.core.session;

import dev.tandem.core.message.Message;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message in its place in a session. */
public final class StoredMessage {
    private final long position;
    private final Instant time;
    private final Message message;

    private StoredMessage(long position, Instant time, Message message) {
        this.position = position;
        this.time = Objects.requireNonNull(time, "time");
        this.message = Objects.requireNonNull(message, "message");
    }

    public static StoredMessage of(long position, Instant time, Message message) {
        return new StoredMessage(position, time, message);
    }

    /** Its sequence number: 0 for a session's first message, and one more for each that follows. */
    public long position() {
        return position;
    }

    public Instant time() {
        return time;
    }

    public Message message() {
        return message;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredMessage that
                && position == that.position
                && time.equals(that.time)
                && message.equals(that.message);
    }

    @Override
    public int hashCode() {
        return Objects.hash(position, time, message);
    }

    @Override
    public String toString() {
        return position + ": " + message;
    }
}
