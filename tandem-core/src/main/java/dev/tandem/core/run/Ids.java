package dev.tandem.core.run;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Makes ids that sort by the time of their making. They are unique, but not secret. */
final class Ids {
    private Ids() {}

    static String next() {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(System.currentTimeMillis(), 12)
                + hex.toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
