package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.RankedFile;
import java.util.List;

public record ScoredFile(String path, int line, String reason, double probability, List<RankedFile.Evidence> evidence)
        implements RankedFile {
    public record Part(String description, double points) implements RankedFile.Evidence {}

    @Override
    public double score() {
        return evidence.stream().mapToDouble(RankedFile.Evidence::points).sum();
    }
}
