package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.rank.model.Signal;

/** What is known of a shortlisted file. The class that measures a signal says what it means. */
public enum FileSignal implements Signal {
    TEXT(Clue.TEXT),
    TEXT_RANK(Clue.TEXT),
    ROUGH_RANK(Clue.TEXT),

    TOPICAL_TITLE(Clue.TEXT),
    TOPICAL_PROSE(Clue.TEXT),
    REPEATED_TITLE(Clue.TEXT),
    TITLE(Clue.TEXT),
    PROSE(Clue.TEXT),
    CODE(Clue.TEXT),
    IDENTIFIERS(Clue.TEXT),
    VARIANTS(Clue.TEXT),
    BODY(Clue.TEXT),
    TITLE_IN_BODY(Clue.TEXT),
    TITLE_COVERED(Clue.TEXT),
    TASK_COVERED(Clue.TEXT),
    SYMBOL_WORDS(Clue.TEXT),
    TITLE_IN_SYMBOLS(Clue.TEXT),

    NAME_WORDS(Clue.NAME),
    FOLDER_WORDS(Clue.NAME),
    TITLE_IN_FOLDER(Clue.NAME),
    NAME_IN_TITLE(Clue.NAME),
    NAME_IN_TASK(Clue.NAME),
    NAME_RARITY(Clue.NAME),
    WHOLE_NAME_IN_TITLE(Clue.NAME),
    WHOLE_NAME_IN_PROSE(Clue.NAME),
    WHOLE_NAME_IN_CODE(Clue.NAME),
    RARE_WHOLE_NAME(Clue.NAME),

    PATH_NAMED(Clue.PATH),

    MODULE_NAMED(Clue.PATH),
    MODULE_IN_CODE(Clue.PATH),

    TYPE_IN_TITLE(Clue.SYMBOL),
    TYPE_IN_PROSE(Clue.SYMBOL),
    TYPE_IN_CODE(Clue.SYMBOL),
    MEMBER_IN_TITLE(Clue.SYMBOL),
    MEMBER_IN_PROSE(Clue.SYMBOL),
    MEMBER_IN_CODE(Clue.SYMBOL),
    WORD_DEFINED(Clue.SYMBOL),

    QUALIFIED(Clue.SYMBOL),
    SYMBOL_LIKE_TITLE(Clue.SYMBOL),

    IN_TRACE(Clue.FRAME),
    TRACE_DEPTH(Clue.FRAME),

    BEST_PIECE(Clue.PASSAGE),
    BEST_TITLE_PIECE(Clue.PASSAGE),
    BEST_LOGIC_PIECE(Clue.PASSAGE),
    PHRASES(Clue.PASSAGE),
    TITLE_PHRASES(Clue.PASSAGE),
    LONGEST_PHRASE(Clue.PASSAGE),

    VOTES(Clue.MESSAGES),
    TITLE_VOTES(Clue.MESSAGES),
    BEST_COMMIT(Clue.MESSAGES),
    VOTES_PER_COMMIT(Clue.MESSAGES),
    CHANGES_WITH_LEADERS(Clue.MESSAGES),
    CHANGES_WITH_TESTS(Clue.MESSAGES),

    TESTS_NAMED_FOR_IT(Clue.TESTS),

    OWN_TEST_TITLE(Clue.TESTS),

    IMPORTED_BY_LEADERS(Clue.GRAPH),
    IMPORTS_LEADERS(Clue.GRAPH),
    USED_BY_BEST_PIECES(Clue.GRAPH),
    USED_BY_NAMED(Clue.GRAPH),
    SUPERTYPE_OF_LEADER(Clue.GRAPH),
    BESIDE_LEADERS(Clue.GRAPH),
    USED_BY_LEADERS(Clue.GRAPH),

    COMMITS(Clue.CHURN),
    RECENT_COMMITS(Clue.CHURN),
    LATEST_COMMITS(Clue.CHURN),
    TESTED_COMMITS(Clue.CHURN),

    SIZE(Clue.SHAPE),
    SYMBOLS(Clue.SHAPE),
    IMPORTS(Clue.SHAPE),
    BRANCHES(Clue.SHAPE),
    NO_LOGIC(Clue.SHAPE),
    FAME(Clue.SHAPE),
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
}
