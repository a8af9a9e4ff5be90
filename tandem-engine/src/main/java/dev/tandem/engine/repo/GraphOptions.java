package dev.tandem.engine.repo;

import dev.tandem.engine.support.Environment;
import dev.tandem.repograph.ProgressListener;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Path;
import java.util.List;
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

    @Option(
            names = "--parse-in-worker",
            description = "Parse in a separate process, which a crash cannot take this command down with.")
    private boolean worker;

    /**
     * For a command that ends soon. It parses in this process, which is quicker, unless an earlier command died while
     * parsing this repository. A person who is watching sees a progress bar.
     */
    public RepoOptions toOptions(Path root) {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        ProgressListener bar = Progress.onTerminal();
        CrashMarker marker =
                new CrashMarker(root, noCache ? List.of(temporary) : List.of(cacheFolder(), temporary), bar);
        return worker || marker.wasLeftBehind() ? toOptions(bar) : inProcess(marker);
    }

    /** For a server, which must outlive any file. */
    public RepoOptions toOptions(ProgressListener progress) {
        return inProcess(progress).parseInWorker();
    }

    private RepoOptions inProcess(ProgressListener progress) {
        RepoOptions options = RepoOptions.defaults().progress(progress);
        options = noCache ? options : options.cacheFolder(cacheFolder());
        options = noHistory ? options.withoutHistory() : options;
        return maxFileBytes == null ? options : options.maxFileBytes(maxFileBytes);
    }

    private Path cacheFolder() {
        if (cacheFolder != null) {
            return cacheFolder;
        }
        return Environment.path("TANDEM_CACHE_DIR")
                .orElse(Environment.path("XDG_CACHE_HOME")
                        .orElse(Environment.home().resolve(".cache"))
                        .resolve("tandem"));
    }
}
