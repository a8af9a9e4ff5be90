package dev.tandem.providers;

/** A provider could not be found or set up. The message says what to change. */
public final class ProviderException extends RuntimeException {
    public ProviderException(String message) {
        super(message);
    }
}
