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
        List<Integer> best = Nearness.nearest(
                Nearness.around(candidates, sources::path, from),
                each -> Nearness.of(from, sources.path(each)).sharedFolders());
        return best.stream()
                .findFirst()
                .map(first -> new Located(first, best.size() > 1 ? Confidence.AMBIGUOUS : Confidence.INFERRED));
    }

    public Located atMost(Confidence limit) {
        return new Located(file, Confidences.weaker(confidence, limit));
    }

    public Located guessed() {
        return atMost(Confidence.INFERRED);
    }
}
