package dev.tandem.core.change.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the fewest lines to delete and insert, by Myers' greedy algorithm. */
final class LineDiff {
    /** The search takes memory that grows with the square of the edits. Past this many, one block covers them all. */
    private static final int MAX_EDITS = 2000;

    /** The old lines from {@code oldStart} up to {@code oldEnd} become the new ones in their range. */
    record Block(int oldStart, int oldEnd, int newStart, int newEnd) {}

    private LineDiff() {}

    /** The blocks in order. Equal lines lie between any two. */
    static List<Block> between(List<String> before, List<String> after) {
        // reach.get(d)[i] is how far into the old lines a path gets that has i deletions among its d edits.
        List<int[]> reach = new ArrayList<>();
        for (int edits = 0; edits <= MAX_EDITS; edits++) {
            int[] row = new int[edits + 1];
            for (int deletions = 0; deletions <= edits; deletions++) {
                int x = edits == 0 ? 0 : afterEdit(reach.get(edits - 1), deletions);
                int y = x - deletions + (edits - deletions);
                while (x < before.size() && y < after.size() && before.get(x).equals(after.get(y))) {
                    x++;
                    y++;
                }
                if (x == before.size() && y == after.size()) {
                    return blocks(reach, deletions);
                }
                row[deletions] = x;
            }
            reach.add(row);
        }
        return List.of(oneBlock(before, after));
    }

    private static boolean endsInInsertion(int[] previous, int deletions) {
        return deletions == 0 || (deletions < previous.length && previous[deletions - 1] < previous[deletions]);
    }

    private static int afterEdit(int[] previous, int deletions) {
        return endsInInsertion(previous, deletions) ? previous[deletions] : previous[deletions - 1] + 1;
    }

    /** Walks the path back from its end, and joins edits that touch. */
    private static List<Block> blocks(List<int[]> reach, int allDeletions) {
        Deque<Block> blocks = new ArrayDeque<>();
        int deletions = allDeletions;
        for (int edits = reach.size() - 1; edits >= 0; edits--) {
            boolean inserts = endsInInsertion(reach.get(edits), deletions);
            deletions -= inserts ? 0 : 1;
            int x = reach.get(edits)[deletions];
            int y = x - deletions + (edits - deletions);
            Block edit = new Block(x, inserts ? x : x + 1, y, inserts ? y + 1 : y);
            if (!blocks.isEmpty() && blocks.getFirst().oldStart == edit.oldEnd) {
                Block next = blocks.removeFirst();
                edit = new Block(x, next.oldEnd, y, next.newEnd);
            }
            blocks.addFirst(edit);
        }
        return List.copyOf(blocks);
    }

    private static Block oneBlock(List<String> before, List<String> after) {
        int start = 0;
        int oldEnd = before.size();
        int newEnd = after.size();
        while (start < Math.min(oldEnd, newEnd) && before.get(start).equals(after.get(start))) {
            start++;
        }
        while (start < Math.min(oldEnd, newEnd) && before.get(oldEnd - 1).equals(after.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        return new Block(start, oldEnd, start, newEnd);
    }
}
