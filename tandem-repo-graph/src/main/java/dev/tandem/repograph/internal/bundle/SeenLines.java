package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The lines that the caller has read already. */
final class SeenLines {
    private final Map<Integer, List<FileLines>> byFile;

    SeenLines(Snapshot snapshot, List<FileLines> seen) {
        byFile = seen.stream().collect(Collectors.groupingBy(lines -> snapshot.file(lines.path())));
    }

    boolean has(int file, int line) {
        List<FileLines> ranges = byFile.get(file);
        return ranges != null && ranges.stream().anyMatch(range -> range.holds(line));
    }

    /** Whether every line from the first to the last has been seen, or is blank. */
    boolean hasAll(PieceMatches reading, int first, int last) {
        for (int line = first; line <= last; line++) {
            if (!has(reading.file(), line) && reading.text().firstMark(line) != '\n') {
                return false;
            }
        }
        return true;
    }
}
