package dev.tandem.core.session;

import dev.tandem.core.message.Message;
import dev.tandem.core.window.Cut;

/**
 * The sole right to add to a session, which a run holds from start to end. It lasts until it is closed or its process
 * dies, and needs no renewing. It is fenced: once another holder has the session, every write through this one throws
 * {@link LeaseLostException}. Safe for many threads, and an interrupt neither fails a write nor ends the lease.
 */
public interface SessionLease extends AutoCloseable {
    /** Adds a message and returns its position. In a durable store it survives a crash once this has returned. */
    long append(Message message);

    /** Records where the window cut the conversation, for {@link Session#cut}. */
    void saveCut(Cut cut);

    /** Adds an entry, or replaces the one of its kind and id. It is as durable as a message. */
    default void saveEntry(SessionEntry entry) {
        throw new UnsupportedOperationException(getClass().getName() + " cannot save an entry");
    }

    /** Releases the session. Closing twice does nothing. */
    @Override
    void close();
}
