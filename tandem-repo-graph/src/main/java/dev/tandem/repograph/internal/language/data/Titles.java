package dev.tandem.repograph.internal.language.data;

/** The bounds on the headings of any document. */
final class Titles {
    static final int MAX_HEADINGS = 2000;
    private static final int MAX_LENGTH = 300;

    private Titles() {}

    /** The title on one line, cut between characters if it is too long. */
    static String bounded(String title) {
        int end = Math.min(title.length(), MAX_LENGTH);
        if (end < title.length() && Character.isLowSurrogate(title.charAt(end))) {
            end--;
        }
        return title.substring(0, end).replace('\n', ' ').strip();
    }
}
