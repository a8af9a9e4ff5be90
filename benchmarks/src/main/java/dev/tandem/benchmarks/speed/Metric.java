package dev.tandem.benchmarks.speed;

/** What is measured of a tool on one repository. */
enum Metric {
    COLD_INDEX,
    BARE_PARSING,
    WARM_BUNDLE,
    NEW_TASK_BUNDLE,
    SYMBOL,
    CALLERS,
    FIRST_CALLERS,
    IMPACT,
    IMPACT_WITH_TESTS_AND_DOCS,
    UPDATE,
    COMMAND_BUNDLE,
    SECOND_WORKTREE,
    PEAK_MEMORY,
    DISK
}
