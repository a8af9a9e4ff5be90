package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import java.util.List;
import java.util.Optional;

/** The file that an import leads to, or the equally good candidates, and how sure that is. */
public record ImportTarget(List<Integer> files, Confidence confidence) {
    public static Optional<ImportTarget> proved(int file) {
        return file == Sources.NO_FILE
                ? Optional.empty()
                : Optional.of(new ImportTarget(List.of(file), Confidence.EXTRACTED));
    }

    /** A guess at those of the ascending files that are nearest to the importing path. */
    public static Optional<ImportTarget> nearest(Sources sources, String from, List<Integer> candidates) {
        return guess(Nearness.nearest(
                Nearness.around(candidates, sources::path, from),
                each -> Nearness.of(from, sources.path(each)).sharedFolders()));
    }

    public static Optional<ImportTarget> guess(List<Integer> files) {
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(new ImportTarget(files, files.size() > 1 ? Confidence.AMBIGUOUS : Confidence.INFERRED));
    }

    /** The candidate in which names are looked up. */
    public int file() {
        return files.get(0);
    }

    public ImportTarget atMost(Confidence limit) {
        return new ImportTarget(files, Confidences.weaker(confidence, limit));
    }

    public ImportTarget guessed() {
        return atMost(Confidence.INFERRED);
    }
}
