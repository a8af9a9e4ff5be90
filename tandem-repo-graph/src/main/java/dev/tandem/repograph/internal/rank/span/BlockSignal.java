package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.rank.model.Signal;

/** What is known of a block of a piece. Scores of text are shares of the piece's best. */
public enum BlockSignal implements Signal {
    TEXT,
    TITLE,
    TEXT_BEFORE,
    TEXT_AFTER,
    /** How many of the task's pairs of adjacent words it has. */
    PHRASES,
    FRAME_LINE,
    /** How near it is to a line that a stack trace names. */
    FRAME_NEARBY,
    LINES,
    CODE_LINES,
    WORDS,
    IS_COMMENT,
    HOLDS_SIGNATURE,
    BEFORE_SIGNATURE,
    IS_LAST,
    POSITION
}
