package dev.tandem.core.memory;

/** Memories could not be read or written. The message names the cause. */
public class MemoryStoreException extends RuntimeException {
    public MemoryStoreException(String message) {
        super(message);
    }

    public MemoryStoreException(String message, Throwable cause) {
        super(message, cause);
    }
}
