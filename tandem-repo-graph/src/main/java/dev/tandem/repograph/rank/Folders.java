package dev.tandem.repograph.rank;

import dev.tandem.repograph.index.Snapshot;
import java.util.Arrays;

/** The files that lie side by side. */
public final class Folders {
    private Folders() {}

    /** Those in the folder itself, not in folders below it. The root is the empty path. */
    public static int[] filesIn(Snapshot snapshot, String folder) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        return Arrays.stream(snapshot.filesUnder(prefix))
                .filter(file -> snapshot.path(file).indexOf('/', prefix.length()) < 0)
                .toArray();
    }
}
