package dev.tandem.core.run.internal.tools;

/** Says which line end new lines in a text should have. */
final class LineEnds {
    private final String text;
    private final String usual;

    /** The next LF that {@link #at} found. Keeping it makes a pass over one long line linear. */
    private int next = -1;

    LineEnds(String text) {
        this.text = text;
        int lf = 0;
        int crlf = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lf++;
            crlf += text.startsWith("\r", at - 1) ? 1 : 0;
        }
        // A CR alone is a line end only in a file that has no other kind, and not if it is one stray character.
        boolean cr = lf == 0 && (text.endsWith("\r") || text.indexOf('\r') != text.lastIndexOf('\r'));
        this.usual = cr ? "\r" : 2 * crlf > lf ? "\r\n" : "\n";
    }

    /** The line end that most lines have. */
    String usual() {
        return usual;
    }

    /** The end of the line at this offset, or else the usual one. Offsets must not decrease from call to call. */
    String at(int offset) {
        if (next < offset) {
            int found = text.indexOf('\n', offset);
            next = found < 0 ? text.length() : found;
        }
        return next == text.length() ? usual : text.startsWith("\r", next - 1) ? "\r\n" : "\n";
    }

    /** Gives the text's LFs and CRLFs this line end. */
    static String convert(String text, String lineEnd) {
        return text.replace("\r\n", "\n").replace("\n", lineEnd);
    }
}
