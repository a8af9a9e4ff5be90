package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.internal.rank.file.ConfidenceSignal;
import dev.tandem.repograph.internal.rank.file.FileSignal;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.ModelFile;
import dev.tandem.repograph.internal.rank.span.BlockSignal;
import dev.tandem.repograph.internal.rank.span.SpanSignal;

/** The weights by which a bundle is made. Cross-validation gives its own in place of those that ship. */
public record Models(Model files, Model filesWithoutHistory, Model confidence, Model spans, Model blocks) {
    public static final Models SHIPPED = new Models(
            ModelFile.load("files", FileSignal.values()),
            ModelFile.load("files-without-history", FileSignal.values()),
            ModelFile.load("confidence", ConfidenceSignal.values()),
            ModelFile.load("spans", SpanSignal.values()),
            ModelFile.load("blocks", BlockSignal.values()));
}
