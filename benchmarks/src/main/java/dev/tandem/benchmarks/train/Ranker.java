package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.internal.rank.file.FileSignal;
import dev.tandem.repograph.internal.rank.model.Signal;
import dev.tandem.repograph.internal.rank.span.SpanSignal;
import dev.tandem.repograph.internal.rank.test.TestSignal;
import java.util.Locale;

/** The models that ship. */
public enum Ranker {
    FILES("Files"),
    FILES_WITHOUT_HISTORY("Files, with no history"),
    SPANS("The first span of each changed file"),
    TESTS("Tests, from the changed files alone"),
    TESTS_WITHOUT_HISTORY("Tests, from the changed files alone, with no history"),
    TESTS_WITH_TASK("Tests, from the changed files and the task");

    private final String title;

    Ranker(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    String fileName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".weights";
    }

    Signal[] signals() {
        return switch (this) {
            case FILES, FILES_WITHOUT_HISTORY -> FileSignal.values();
            case SPANS -> SpanSignal.values();
            case TESTS, TESTS_WITHOUT_HISTORY, TESTS_WITH_TASK -> TestSignal.values();
        };
    }

    /** A commit's message is not like a report, so only the models that read no task learn from commits too. */
    boolean learnsFrom(Case of) {
        return of.isRealIssue() || this == TESTS || this == TESTS_WITHOUT_HISTORY;
    }
}
