package dev.tandem.core.session;

/** A new session was given the id of another. */
public final class SessionExistsException extends SessionStoreException {
    public SessionExistsException(String id) {
        super("A session with the id '" + id + "' already exists");
    }
}
