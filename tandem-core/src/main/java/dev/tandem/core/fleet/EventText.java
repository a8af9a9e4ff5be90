package dev.tandem.core.fleet;

import dev.tandem.core.internal.text.Clip;

/** Bounds the text that events carry. The program and its model still have all of it. */
final class EventText {
    private static final int MAX_ANSWER_CHARS = 1_000_000;
    private static final int MAX_DETAIL_CHARS = 64_000;

    private EventText() {}

    /** What the agent says. */
    static String answer(String text) {
        return Clip.counted(text, MAX_ANSWER_CHARS);
    }

    /** A tool's input or output, a warning, a cause. */
    static String detail(String text) {
        return Clip.counted(text, MAX_DETAIL_CHARS);
    }
}
