package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.internal.rank.model.Signal;

/**
 * What is known of a test, given some changed files. A chance is the test's share of some score among all the
 * candidates, averaged over the files. Most other signals are the most that any of the files gives.
 */
public enum TestSignal implements Signal {
    /** Shared among the tests of the same name. */
    NAMED_FOR_IT,

    /** The share of the changed file's name that is in the test's path. */
    NAME_IN_PATH,
    /** The test's name is a part of the changed file's. */
    NAME_WITHIN,
    /** The share of the test's name that is in the changed file's symbols. */
    NAME_IN_SYMBOLS,
    /** The share of the test's name that is in the changed file's path. */
    NAME_FROM_PATH,
    PATH_WORDS,

    IMPORTS_IT,

    /** It mentions a symbol whose name is no ordinary word. */
    MENTIONS_IDENTIFIER,
    /** How many of the words that are peculiar to the changed file it has. */
    VOCABULARY,
    VOCABULARY_CHANCE,
    /** The same, for its length. */
    VOCABULARY_DENSITY,
    /** It is named for a file that mentions the changed one. */
    NAMED_FOR_USER_CHANCE,
    CHANGED_TOGETHER,
    CHANGED_TOGETHER_CHANCE,
    /** The same, where the changed file's latest commits count most. */
    CHANGED_LATELY_CHANCE,
    /** Its folder has changed with the changed file. */
    FOLDER_CHANGED_CHANCE,
    /** It has changed with the files that mention the changed one, or that lie beside it. */
    CHANGED_NEARBY_CHANCE,
    TASK_TEXT,
    /** A chain of uses leads from it to a changed symbol. The shorter, the more. */
    USES_CHANGED,
    REACH_STRENGTH,
    /** It is named for a file that has not changed. */
    NAMED_FOR_OTHER,
    /** The overlap between its history and its name and words, so that the model can avoid counting it twice. */
    OVERLAP,
    DISTANCE,
    /** How often it changes with any source. */
    COMMITS,
    IDLENESS,
    AGE;

    @Override
    public boolean isEvidence() {
        return compareTo(NAMED_FOR_OTHER) < 0;
    }
}
