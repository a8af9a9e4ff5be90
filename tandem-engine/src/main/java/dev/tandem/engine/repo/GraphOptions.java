package dev.tandem.engine.repo;

import dev.tandem.engine.support.Environment;
import dev.tandem.repograph.ProgressListener;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a repository is read. */
public final class GraphOptions {
    @Option(
            names = "--cache-dir",
            paramLabel = "DIR",
            description =
                    "Where parsed files are shared between runs and worktrees. By default TANDEM_CACHE_DIR, or ~/.cache/tandem.")
    private @Nullable Path cacheFolder;

    @Option(names = "--no-cache", description = "Neither read nor write that folder.")
    private boolean noCache;

    @Option(names = "--no-history", description = "Leave git history out of the ranking.")
    private boolean noHistory;

    @Option(names = "--max-file-bytes", paramLabel = "N", description = "Skip larger files; 2 MiB by default.")
    private @Nullable Integer maxFileBytes;

    /** With a progress bar, if a person is watching. */
    public RepoOptions toOptions() {
        return toOptions(Progress.onTerminal());
    }

    public RepoOptions toOptions(ProgressListener progress) {
        RepoOptions options = RepoOptions.defaults().progress(progress);
        options = noCache ? options : options.cacheFolder(cacheFolder != null ? cacheFolder : defaultCacheFolder());
        options = noHistory ? options.withoutHistory() : options;
        return maxFileBytes == null ? options : options.maxFileBytes(maxFileBytes);
    }

    private static Path defaultCacheFolder() {

        return Environment.path("TANDEM_CACHE_DIR")
                .orElse(Environment.path("XDG_CACHE_HOME")
                        .orElse(Environment.home().resolve(".cache"))
                        .resolve("tandem"));
    }
}
