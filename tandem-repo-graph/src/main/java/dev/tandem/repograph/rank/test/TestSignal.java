package dev.tandem.repograph.rank.test;

import dev.tandem.repograph.rank.model.Signal;

/** What is known of a test, given some changed files. Each is the most over those files unless it says otherwise. */
public enum TestSignal implements Signal {
    NAMED_FOR_IT,
    /** Shared among the tests of the same name. */
    NAMED_FOR_IT_ALONE,
    NAME_WORDS,
    NAME_COVERED,
    PATH_WORDS,
    PATH_WORDS_SHARE,
    FOLDER_NAMED_FOR_IT,
    SAME_FOLDER_NAME,
    DISTANCE,
    IMPORTS_IT,
    /** One over the number of the repository's files that the test imports, if it imports a changed one. */
    FOCUS,
    /** How much of the test's text is the changed file's name. */
    NAME_DENSITY,
    SYMBOL_DENSITY,
    /** Changed together with the files that the changed one changes with. */
    CHANGED_NEARBY,
    MENTIONS_SYMBOLS,
    MENTIONS_NAME,
    CHANGED_TOGETHER,
    CHANGED_TOGETHER_SHARE,
    CHANGED_TOGETHER_LATELY,
    CHANGES_ONLY_WITH_IT,
    COMMITS,
    RECENT_COMMITS,
    TASK_TEXT,
    SIZE,
    NAMED_AS_TEST,
    IS_NOT_CODE,
    OTHER_LANGUAGE
}
