package dev.tandem.core.session;

/** No session has the id that was asked for. */
public final class NoSuchSessionException extends SessionStoreException {
    public NoSuchSessionException(String id) {
        super("No session has the id '" + id + "'");
    }
}
