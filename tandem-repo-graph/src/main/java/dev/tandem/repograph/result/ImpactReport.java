package dev.tandem.repograph.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.TreeState;
import java.util.List;

public record ImpactReport(
        List<String> changedFiles,
        Results<AffectedFile> directlyAffected,
        Results<AffectedFile> importNeighbors,
        Results<AffectedFile> configOrDocs,
        Results<AffectedFile> testTargets,
        TreeState state)
        implements Impact {}
