package dev.tandem.core.internal.text;

import java.util.function.IntFunction;

/** Shortens text without splitting a character. */
public final class Clip {
    private Clip() {}

    /** The beginning, with an ellipsis if there was more. */
    public static String head(String text, int maxChars) {
        return text.length() <= maxChars ? text : text.substring(0, boundary(text, maxChars)) + "…";
    }

    /** The beginning and the end, which is where commands say what went wrong, with a note between. */
    public static String middle(String text, int maxChars) {
        return middle(text, maxChars, missing -> "The output is too long; its middle is left out.");
    }

    /** Like {@link #middle}, for text that is all there, so that the note can say how much is left out. */
    public static String counted(String text, int maxChars) {
        return middle(text, maxChars, missing -> missing + " characters left out");
    }

    private static String middle(String text, int maxChars, IntFunction<String> note) {
        if (text.length() <= maxChars) {
            return text;
        }
        int headEnd = boundary(text, maxChars / 2);
        int tailStart = boundary(text, text.length() - maxChars / 2);
        return text.substring(0, headEnd) + "\n[" + note.apply(tailStart - headEnd) + "]\n" + text.substring(tailStart);
    }

    private static int boundary(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
