package dev.tandem.repograph;

/** Hears how far the reading of files has come. Called on the thread that asked for the work; throw to cancel it. */
@FunctionalInterface
public interface ProgressListener {
    void onProgress(int doneFiles, int totalFiles);
}
