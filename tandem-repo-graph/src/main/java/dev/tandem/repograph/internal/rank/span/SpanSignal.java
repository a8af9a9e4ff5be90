package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.rank.model.Signal;

/** What is known of a piece of a file. */
public enum SpanSignal implements Signal {
    TEXT,
    LOCAL_TEXT,
    LOCAL_TITLE,
    LOCAL_PROSE,
    LOCAL_CODE,

    /** The text score of the best piece of the same function, or failing that the same type. */
    TEXT_OF_OWNER,
    TEXT_NEARBY,
    PHRASES,
    LONGEST_PHRASE,
    NAME_IN_TITLE,
    NAME_IN_TASK,
    NAME_RARITY,
    NAMED_IN_TITLE,
    NAMED_IN_PROSE,
    NAMED_IN_CODE,
    NAMED_WITH_OWNER,
    OWNER_NAMED_IN_TITLE,
    OWNER_NAMED,
    OWNER_IN_TITLE,
    FRAME_LINE,
    FRAME_FUNCTION,
    INNERMOST_FRAME,
    /** Used by the pieces that match the task. */
    CALLED,
    CALLED_BY_NAMED,
    LINES,
    CODE_LINES,
    BRANCHES,
    IS_FUNCTION,
    IS_CONSTRUCTOR,
    IS_PRIVATE,
    IS_PART,
    IS_TOP_LEVEL,
    IS_FIRST,
    POSITION,
    /** A test that stands in a source file, as in Rust. */
    IS_TEST
}
