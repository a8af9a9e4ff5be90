package dev.tandem.core.run;

import dev.tandem.core.model.Model;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a {@link Tandem} learns of a session and keeps between its runs. Nothing here is stored. */
final class SessionNotes {
    /** What answers of "always" have allowed. */
    final Set<String> grants = ConcurrentHashMap.newKeySet();

    private @Nullable Model model;
    private Fit fit = new Fit();

    /** How our requests have fared with this model. Another model starts afresh. */
    synchronized Fit fit(Model current) {
        if (!current.equals(model)) {
            model = current;
            fit = new Fit();
        }
        return fit;
    }

    /** Used by one run at a time. */
    static final class Fit {
        /** The provider's count of the last request, over ours. Never under 1: some servers leave cached tokens out. */
        volatile double ratio = 1;

        /** A window that worked, after a larger one overflowed. */
        volatile int ceiling = Integer.MAX_VALUE;

        volatile boolean refusesTemperature;
    }
}
