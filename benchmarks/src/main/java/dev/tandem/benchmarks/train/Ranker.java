package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.internal.rank.file.ConfidenceSignal;
import dev.tandem.repograph.internal.rank.file.FileSignal;
import dev.tandem.repograph.internal.rank.model.Signal;
import dev.tandem.repograph.internal.rank.span.BlockSignal;
import dev.tandem.repograph.internal.rank.span.SpanSignal;
import dev.tandem.repograph.internal.rank.test.TestSignal;
import java.util.Locale;

/** The models that ship. */
public enum Ranker {
    FILES("Files"),
    FILES_WITHOUT_HISTORY("Files, with no history"),
    CONFIDENCE("Whether a file is changed"),
    SPANS("The first span of each changed file"),
    BLOCKS("The first block of each changed span"),
    TESTS("Tests, from the changed files alone"),
    TESTS_WITHOUT_HISTORY("Tests, from the changed files alone, with no history"),
    TESTS_BY_LINES("Tests, from the changed lines"),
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
            case CONFIDENCE -> ConfidenceSignal.values();
            case SPANS -> SpanSignal.values();
            case BLOCKS -> BlockSignal.values();
            case TESTS, TESTS_WITHOUT_HISTORY, TESTS_BY_LINES, TESTS_WITH_TASK -> TestSignal.values();
        };
    }

    /**
     * A commit's message is not like a report, so only the models that read no task learn from commits too. The exception
     * is resources, which the fixes of the real issues never list.
     */
    boolean learnsFrom(Case of) {
        return switch (this) {
            case TESTS, TESTS_WITHOUT_HISTORY, TESTS_BY_LINES -> true;
            case FILES, FILES_WITHOUT_HISTORY -> of.isRealIssue() || of.source().equals(Case.RESOURCE_COMMITS);
            case CONFIDENCE, SPANS, BLOCKS, TESTS_WITH_TASK -> of.isRealIssue();
        };
    }
}
