package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import java.util.List;
import java.util.Optional;

/** The file that an import leads to, and how sure that is. */
public record Located(int file, Confidence confidence) {
    public static Optional<Located> proved(int file) {
        return file == Sources.NO_FILE ? Optional.empty() : Optional.of(new Located(file, Confidence.EXTRACTED));
    }

    /** The nearest of the ascending files to the importing path: a guess, and an ambiguous one if another is as near. */
    public static Optional<Located> nearest(Sources sources, String from, List<Integer> candidates) {
        Located best = null;
        int bestNearness = -1;
        for (int candidate : Nearness.around(candidates, sources::path, from)) {
            int nearness = Nearness.of(from, sources.path(candidate)).sharedFolders();
            if (best == null || nearness > bestNearness) {
                best = new Located(candidate, Confidence.INFERRED);
                bestNearness = nearness;
            } else if (nearness == bestNearness) {
                best = best.atMost(Confidence.AMBIGUOUS);
            }
        }
        return Optional.ofNullable(best);
    }

    public Located atMost(Confidence limit) {
        return new Located(file, Confidences.weaker(confidence, limit));
    }

    public Located guessed() {
        return atMost(Confidence.INFERRED);
    }
}
