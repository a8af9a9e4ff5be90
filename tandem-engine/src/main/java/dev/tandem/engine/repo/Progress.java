package dev.tandem.engine.repo;

import dev.tandem.repograph.ProgressListener;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, for work that is long enough to need one. */
final class Progress implements ProgressListener {
    private static final int MIN_FILES = 100;
    private static final int WIDTH = 79;

    private @Nullable ProgressBar bar;

    private Progress() {}

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    static ProgressListener onTerminal() {
        return Boolean.getBoolean("tandem.terminal") ? new Progress() : (done, total) -> {};
    }

    @Override
    public void onProgress(int doneFiles, int totalFiles) {
        if (bar == null && totalFiles >= MIN_FILES && doneFiles < totalFiles) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Parsing")
                    .setInitialMax(totalFiles)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(100)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                    .clearDisplayOnFinish()
                    .build();
        }
        if (bar != null) {
            bar.stepTo(doneFiles);
            if (doneFiles == totalFiles) {
                bar.close();
                bar = null;
            }
        }
    }
}
