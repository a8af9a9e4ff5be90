package dev.tandem.benchmarks;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.index.Indexer;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.scan.FileSource;
import java.nio.file.Path;
import java.util.Optional;

/** A folder as the index sees it, for benchmarks that look at links and facts rather than at answers. */
public final class Snapshots {
    private static final int MAX_FILE_BYTES = 2 << 20;

    private Snapshots() {}

    public static Snapshot of(Path folder, Languages languages) {
        Workspace workspace = Workspace.at(folder);
        Indexer.Settings settings = new Indexer.Settings(
                MAX_FILE_BYTES, Runtime.getRuntime().availableProcessors(), Optional.empty(), (done, total) -> {});
        return new Indexer(languages, settings).index(workspace.list(), FileSource.of(workspace));
    }
}
