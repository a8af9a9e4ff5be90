package dev.tandem.core.fleet;

/** Bounds the text that events carry. The program and its model still have all of it. */
final class Clip {
    static final int MAX_TEXT_CHARS = 1_000_000;

    private static final int MAX_DETAIL_CHARS = 64_000;

    private Clip() {}

    /** What the agent says. */
    static String text(String text) {
        return to(MAX_TEXT_CHARS, text);
    }

    /** A tool's input or output, a warning, a cause. */
    static String detail(String text) {
        return to(MAX_DETAIL_CHARS, text);
    }

    /** Keeps the start and the end, where commands put their verdicts. */
    static String to(int maxChars, String text) {
        if (text.length() <= maxChars) {
            return text;
        }
        int head = boundary(text, maxChars / 2);
        int tail = boundary(text, text.length() - maxChars / 2);
        return "%s\n[%d characters left out]\n%s".formatted(text.substring(0, head), tail - head, text.substring(tail));
    }

    private static int boundary(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
