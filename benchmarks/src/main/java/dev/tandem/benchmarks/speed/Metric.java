package dev.tandem.benchmarks.speed;

/** What is measured of a tool on one repository. */
enum Metric {
    COLD_INDEX,
    BARE_PARSING,
    REPEATED_BUNDLE,
    NEW_TASK_BUNDLE,
    REPEATED_SYMBOL,
    REPEATED_CALLERS,
    FIRST_CALLERS,
    REPEATED_IMPACT,
    REPEATED_IMPACT_WITH_TESTS_AND_DOCS,
    UPDATE,
    BUNDLE_AFTER_EDIT,
    CALLERS_AFTER_EDIT,
    COMMAND_BUNDLE,
    SECOND_WORKTREE,
    PEAK_MEMORY,
    DISK
}
