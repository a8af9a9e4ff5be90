package dev.tandem.core.internal.text;

/** Patterns in which {@code *} stands for any text, and every other character for itself. */
public final class Stars {
    private Stars() {}

    /** Whether the pattern fits the whole text. Each piece is looked for once, so no pattern takes long. */
    public static boolean match(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !text.startsWith(pieces[0])) {
            return text.equals(pattern);
        }
        int at = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            at = text.indexOf(pieces[i], at);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length();
        }
        String last = pieces[pieces.length - 1];
        return text.length() - last.length() >= at && text.endsWith(last);
    }
}
