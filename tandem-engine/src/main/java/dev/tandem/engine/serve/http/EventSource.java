package dev.tandem.engine.serve.http;

import java.time.Duration;
import java.util.List;

/** One reader's place in a log of events. */
public interface EventSource {
    /** The next frames, waiting at most this long for one. Empty if there is none yet. */
    List<Frame> next(Duration patience) throws InterruptedException;

    /** Whether no frame will follow. */
    boolean hasEnded();
}
