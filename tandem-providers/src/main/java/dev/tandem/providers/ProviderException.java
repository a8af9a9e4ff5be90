package dev.tandem.providers;

/** A provider could not be found or set up. The message says how to mend that. */
public final class ProviderException extends RuntimeException {
    public ProviderException(String message) {
        super(message);
    }
}
