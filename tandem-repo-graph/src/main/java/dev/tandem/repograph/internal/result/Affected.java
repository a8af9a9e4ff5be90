package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import java.util.List;

public record Affected(String path, int line, Relation relation, String reason, Confidence confidence, List<Edge> chain)
        implements AffectedFile {}
