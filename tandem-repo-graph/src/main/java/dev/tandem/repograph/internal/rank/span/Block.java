package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayList;
import java.util.List;

/** A few lines of a piece, which are quoted or left out together: a long comment, or some statements. */
public record Block(int first, int last) {
    private static final int CODE_LINES = 4;
    private static final int COMMENT_LINES = 8;

    /** A shorter comment stays with the code below it. */
    static final int MIN_COMMENT_LINES = 3;

    /** Covers the piece, and the blank line after it. */
    static List<Block> split(Piece piece, SourceText text, FileLayout layout) {
        int end = piece.last() < text.lineCount() && text.firstMark(piece.last() + 1) == '\n'
                ? piece.last() + 1
                : piece.last();
        List<Block> blocks = new ArrayList<>();
        for (int first = piece.first(), next; first <= end; first = next) {
            next = first;
            while (next <= end && next - first < COMMENT_LINES && layout.isComment(next)) {
                next++;
            }
            boolean isLongComment = next - first >= MIN_COMMENT_LINES || (next > first && layout.isComment(first - 1));
            int limit = isLongComment ? next : Math.min(end + 1, next + CODE_LINES);
            while (next < limit && !layout.isComment(next) && text.firstMark(next) != '\n') {
                next++;
            }
            while (next <= end && next - first < COMMENT_LINES && "\n}".indexOf(text.firstMark(next)) >= 0) {
                next++;
            }
            next = Math.max(next, first + 1);
            blocks.add(new Block(first, next - 1));
        }
        return blocks;
    }

    public int lines() {
        return last - first + 1;
    }

    boolean holds(int line) {
        return first <= line && line <= last;
    }
}
