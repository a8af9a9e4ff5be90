package dev.tandem.repograph;

import java.util.List;

/** What the graph holds, after taking in changes. */
public interface IndexSummary {
    /** The files whose text is searchable. */
    int files();

    long totalBytes();

    int symbols();

    int imports();

    int configKeys();

    int headings();

    /** How many files the call had to parse. */
    int parsedFiles();

    /** Whether the call had no index to start from, so that it read every file. */
    boolean isFullRescan();

    /** Sorted by path. */
    List<SkippedFile> skipped();

    /** Faults that did not stop the work, such as a broken build file. Only {@link RepoGraph#index()} looks for them. */
    List<String> problems();

    TreeState state();
}
