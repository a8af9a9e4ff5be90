package dev.tandem.repograph.internal.scan;

import java.io.IOException;

/** Where the content of listed files comes from. Safe for many threads. */
@FunctionalInterface
public interface Tree {
    /** Up to {@code maxBytes} of the file. */
    byte[] read(String path, int maxBytes) throws IOException;
}
