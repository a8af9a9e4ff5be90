package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.OutlineEntry;

public record FoundEntry(
        OutlineEntry.Kind kind, String path, int startLine, int endLine, int depth, String label, int files)
        implements OutlineEntry {}
