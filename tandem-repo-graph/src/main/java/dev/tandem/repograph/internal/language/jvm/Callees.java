package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import java.util.List;

/**
 * The methods of one name that compete for a call.
 *
 * @param confidence how sure it is that these are the ones
 * @param partial whether a class that cannot be seen may add more
 */
record Callees(List<Candidate> candidates, Confidence confidence, boolean partial) {
    static Callees of(List<Candidate> candidates) {
        return new Callees(candidates, Confidence.EXTRACTED, false);
    }

    Callees atMost(Confidence doubt) {
        return new Callees(candidates, Confidences.weaker(confidence, doubt), partial);
    }
}
