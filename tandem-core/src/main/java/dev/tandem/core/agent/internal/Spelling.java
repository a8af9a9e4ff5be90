package dev.tandem.core.agent.internal;

/** Detects typing mistakes by edit distance. */
public final class Spelling {
    private Spelling() {}

    /** Whether this many insertions, deletions, replacements and swaps of neighbours turn one word into the other. */
    public static boolean within(int edits, String a, String b) {
        if (Math.abs(a.length() - b.length()) > edits) {
            return false;
        }
        int same = 0;
        while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        if (same == a.length() || same == b.length()) {
            return true;
        }
        String x = a.substring(same);
        String y = b.substring(same);
        boolean swapped = x.length() > 1 && y.length() > 1 && x.charAt(0) == y.charAt(1) && x.charAt(1) == y.charAt(0);
        return edits > 0
                && (within(edits - 1, x.substring(1), y)
                        || within(edits - 1, x, y.substring(1))
                        || within(edits - 1, x.substring(1), y.substring(1))
                        || (swapped && within(edits - 1, x.substring(2), y.substring(2))));
    }
}
