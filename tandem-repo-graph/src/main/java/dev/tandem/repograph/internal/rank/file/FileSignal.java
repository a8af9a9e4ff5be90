package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.model.Signal;

/** What is known of a shortlisted file. Scores of text are shares of the shortlist's best. */
public enum FileSignal implements Signal {
    TEXT(Clue.TEXT),
    TITLE(Clue.TEXT),
    PROSE(Clue.TEXT),
    /** How far up the shortlist it is. */
    ROUGH_RANK(Clue.TEXT),
    /** The share of its name's words that the task has. */
    NAME_IN_TASK(Clue.NAME),
    /** The share of its name's letters that the task's words spell, for a name such as {@code defaultfilters}. */
    NAME_SPELLED(Clue.NAME),
    WHOLE_NAME(Clue.NAME),
    TITLE_IN_FOLDER(Clue.NAME),
    PATH_NAMED(Clue.PATH),

    TYPE_NAMED(Clue.SYMBOL),
    /** How much logic a function that the task names has. One that only delegates is seldom at fault. */
    LOGIC_NAMED(Clue.SYMBOL),
    /** The task names a symbol together with its owner. */
    QUALIFIED(Clue.SYMBOL),
    IN_TRACE(Clue.FRAME),
    TRACE_DEPTH(Clue.FRAME),
    MESSAGE(Clue.MESSAGE),
    BEST_PIECE(Clue.PASSAGE),
    /** The best of its pieces, where those with more branches count for more. */
    BEST_LOGIC_PIECE(Clue.PASSAGE),
    TITLE_PHRASES(Clue.PASSAGE),
    TITLE_LIFT(Clue.COMMITS),

    LIKEST_COMMIT(Clue.COMMITS),
    TITLE_VOTES(Clue.COMMITS),
    CITED(Clue.CITATION),
    IMPORTED_BY_LEADERS(Clue.GRAPH),
    CALLED_BY_LEADERS(Clue.GRAPH),
    /** The mean text score of the source in its folder. */
    FOLDER_TEXT(Clue.FOLDER),
    FOLDER_SIZE(Clue.FOLDER),
    FOLDER_CHURN(Clue.CHURN),
    CHURN(Clue.CHURN),
    IDLENESS(Clue.CHURN),
    /** Reports use the words of a documented interface, but the fault lies behind it. */
    COMMENT_SHARE(Clue.SHAPE),
    MOST_BRANCHES(Clue.SHAPE),
    BRANCH_DENSITY(Clue.SHAPE),
    ENTRY_POINT(Clue.SHAPE),
    IS_TEST(Clue.ROLE),
    IS_EXAMPLE(Clue.ROLE),
    IS_OTHER(Clue.ROLE);

    private final Clue clue;

    FileSignal(Clue clue) {
        this.clue = clue;
    }

    public Clue clue() {
        return clue;
    }

    @Override
    public boolean isEvidence() {
        return clue.isAboutTask();
    }
}
