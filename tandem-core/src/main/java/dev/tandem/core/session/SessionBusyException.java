package dev.tandem.core.session;

/** Somebody else holds the session's {@link SessionLease}. Nothing was changed. */
public final class SessionBusyException extends SessionStoreException {
    public SessionBusyException(String id) {
        super("Session '" + id + "' is busy: another run holds it");
    }
}
