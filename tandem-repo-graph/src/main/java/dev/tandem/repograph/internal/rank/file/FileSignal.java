package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.model.Signal;

/** What is known of a shortlisted file. Scores of text are shares of the shortlist's best. */
public enum FileSignal implements Signal {
    TEXT(SignalGroup.TEXT),
    TITLE(SignalGroup.TEXT),
    PROSE(SignalGroup.TEXT),
    /** How far up the shortlist it is. */
    ROUGH_RANK(SignalGroup.TEXT),
    /** The share of its name's words that the task has. */
    NAME_IN_TASK(SignalGroup.NAME),
    /** The share of its name's letters that the task's words spell, for a name such as {@code defaultfilters}. */
    NAME_SPELLED(SignalGroup.NAME),
    WHOLE_NAME(SignalGroup.NAME),
    TITLE_IN_NAME(SignalGroup.NAME),
    /** The title's score, for a resource of a kind that the title speaks of. */
    KIND_NAMED(SignalGroup.NAME),
    TITLE_IN_FOLDER(SignalGroup.NAME),
    PATH_NAMED(SignalGroup.PATH),

    TYPE_NAMED(SignalGroup.SYMBOL),
    /** How much logic a function that the task names has. One that only delegates is seldom at fault. */
    LOGIC_NAMED(SignalGroup.SYMBOL),
    /** The task names a symbol together with its owner. */
    QUALIFIED(SignalGroup.SYMBOL),
    IN_TRACE(SignalGroup.FRAME),
    TRACE_DEPTH(SignalGroup.FRAME),
    MESSAGE(SignalGroup.MESSAGE),
    BEST_PIECE(SignalGroup.PASSAGE),
    /** The best of its pieces, where those with more branches count for more. */
    BEST_LOGIC_PIECE(SignalGroup.PASSAGE),
    TITLE_PHRASES(SignalGroup.PASSAGE),
    TITLE_LIFT(SignalGroup.COMMITS),

    BEST_COMMIT(SignalGroup.COMMITS),
    TITLE_VOTES(SignalGroup.COMMITS),
    /** It has changed together with the tests that match the task best. */
    CHANGED_WITH_TESTS(SignalGroup.COMMITS),
    CITED(SignalGroup.CITATION),
    IMPORTED_BY_LEADERS(SignalGroup.GRAPH),
    CALLED_BY_LEADERS(SignalGroup.GRAPH),
    /** The passages of the leaders that match best use it. */
    USED_BY_PASSAGES(SignalGroup.GRAPH),
    /** The mean text score of the source in its folder. */
    FOLDER_TEXT(SignalGroup.FOLDER),
    FOLDER_SIZE(SignalGroup.FOLDER),
    FOLDER_CHURN(SignalGroup.CHURN),
    CHURN(SignalGroup.CHURN),
    IDLENESS(SignalGroup.CHURN),
    /** Reports use the words of a documented interface, but the fault lies behind it. */
    COMMENT_SHARE(SignalGroup.SHAPE),
    MOST_BRANCHES(SignalGroup.SHAPE),
    BRANCH_DENSITY(SignalGroup.SHAPE),
    /** How many files mention its name. What everything uses is seldom at fault. */
    MENTIONS(SignalGroup.SHAPE),
    ENTRY_POINT(SignalGroup.SHAPE),
    IS_TEST(SignalGroup.ROLE),
    IS_EXAMPLE(SignalGroup.ROLE),
    IS_CONFIG(SignalGroup.ROLE),
    IS_OTHER(SignalGroup.ROLE),
    /** A template, a style sheet, a schema or a mapper. */
    IS_RESOURCE(SignalGroup.ROLE);

    private final SignalGroup group;

    FileSignal(SignalGroup group) {
        this.group = group;
    }

    public SignalGroup group() {
        return group;
    }

    @Override
    public boolean isEvidence() {
        return group.isAboutTask();
    }
}
