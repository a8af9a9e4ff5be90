package dev.tandem.repograph.internal.store;

/** Stored bytes cannot be decoded. The graph answers by indexing its files again; no other exception makes it do so. */
public final class CorruptIndexException extends RuntimeException {
    public CorruptIndexException(String message) {
        super(message);
    }

    /** Returns a decoded index, which must be at least 0 and less than {@code size}. */
    public static int checkIndex(int index, int size) {
        if (index < 0 || index >= size) {
            throw new CorruptIndexException("it has the number %s where 0 to %s fit".formatted(index, size - 1));
        }
        return index;
    }
}
