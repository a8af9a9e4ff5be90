package dev.tandem.core.session;

/** A write came through a {@link SessionLease} that was closed, or that expired and was taken. Nothing was changed. */
public final class LeaseLostException extends SessionStoreException {
    public LeaseLostException(String id) {
        super("The lease on session '" + id + "' is no longer held");
    }
}
