package dev.tandem.repograph.internal.language.data;

/**
 * Finds the bodies of PEM, OpenSSH and PGP private keys, also in string literals and comments. Code that only mentions
 * the BEGIN and END lines is left alone.
 */
final class PrivateKeyBlocks {
    private static final String DASHES = "----";

    /** What a language puts around the lines of a key. */
    private static final String GLUE = " \t\n\"'`\\,#*>.";

    private static final int MIN_ENCODED_RUN = 32;
    private static final int MIN_BODY = 8;

    private PrivateKeyBlocks() {}

    static void find(Text text, Ranges secrets) {
        int position = text.find("PRIVATE KEY", 0);
        while (position < text.length()) {
            int labelEnd = text.skip("ABCDEFGHIJKLMNOPQRSTUVWXYZ ", position);
            if (text.startsWith(DASHES, labelEnd) && isBeginLine(text, position)) {
                int start = text.skip("-", labelEnd);
                secrets.add(start, bodyEnd(text, start, text.find(DASHES, start)));
            }
            position = text.find("PRIVATE KEY", labelEnd);
        }
    }

    private static boolean isBeginLine(Text text, int label) {
        int start = label;
        while (Text.isLetterOrDigit(text.at(start - 1)) || text.at(start - 1) == ' ') {
            start--;
        }
        return text.startsWith("BEGIN ", text.skipBlanks(start));
    }

    private static int bodyEnd(Text text, int start, int limit) {
        int encoded = 0;
        int inLongRuns = 0;
        boolean onlyGlue = true;
        // Without an END line, a key reaches as far as it stays mostly base64.
        int denseEnd = start;
        int position = start;
        while (position < limit) {
            int runEnd = encodedEnd(text, position);
            encoded += runEnd - position;
            if (runEnd - position >= MIN_ENCODED_RUN) {
                inLongRuns += runEnd - position;
                denseEnd = isDense(inLongRuns, runEnd - start) ? runEnd : denseEnd;
            }
            onlyGlue &= runEnd >= limit || text.isAnyOf(runEnd, GLUE);
            position = runEnd + 1;
        }
        boolean closed = text.startsWith("END ", text.skip("- ", limit));
        if (closed && encoded >= MIN_BODY && (onlyGlue || isDense(inLongRuns, limit - start))) {
            return limit;
        }
        return denseEnd == start ? start : Math.min(limit, encodedEnd(text, text.skip(GLUE, denseEnd)));
    }

    private static boolean isDense(int encoded, int total) {
        return 3L * encoded >= total;
    }

    private static int encodedEnd(Text text, int from) {
        int position = from;
        while (Text.isLetterOrDigit(text.at(position)) || text.isAnyOf(position, "+/=")) {
            position++;
        }
        return position;
    }
}
