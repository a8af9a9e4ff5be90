package dev.tandem.benchmarks.survival;

import java.io.IOException;
import java.util.Random;

/** One way to harm an indexer or its files. */
interface Fault {
    /** Strikes once, and says in a few words how that went, so that a report shows whether the blows landed. */
    String strike(TrialFolder site, Random random) throws IOException, InterruptedException;
}
