package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.workspace.TextFile;
import java.util.function.IntConsumer;

/**
 * One {@code edit} of a text. Models see every line end as LF, so an LF in their text matches any line end, and new
 * lines end as their neighbours do. A model that writes a CR means the line ends literally.
 */
final class TextEdit {
    private final String raw;
    private final boolean literal;
    private final String searched;
    private final String wanted;
    private final String replacement;
    private final boolean adaptsLineEnds;

    /** The new text, and in how many places it differs from the old. */
    record Result(String text, int places) {}

    TextEdit(String raw, String oldString, String newString) {
        boolean oldHasCr = oldString.contains("\r");
        this.raw = raw;
        this.literal = oldHasCr && raw.contains(oldString);
        this.searched = literal ? raw : TextFile.withLineFeeds(raw);
        this.wanted = literal ? oldString : LineEnds.convert(oldString, "\n");
        this.adaptsLineEnds = !literal && (oldHasCr || !newString.contains("\r"));
        this.replacement = adaptsLineEnds ? LineEnds.convert(newString, "\n") : newString;
    }

    boolean isFound() {
        return searched.contains(wanted);
    }

    boolean isAmbiguous() {
        return searched.indexOf(wanted, searched.indexOf(wanted) + 1) >= 0;
    }

    /** Replaces every match. {@code boundaries} is told the offset in the raw text at which each starts and ends. */
    Result apply(IntConsumer boundaries) {
        // What the two texts share at their ends is copied from the file, so that its line ends stay as they are.
        int shared = adaptsLineEnds ? Math.min(wanted.length(), replacement.length()) : 0;
        int head = 0;
        while (head < shared && wanted.charAt(head) == replacement.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shared
                && wanted.charAt(wanted.length() - 1 - tail) == replacement.charAt(replacement.length() - 1 - tail)) {
            tail++;
        }
        String middle = replacement.substring(head, replacement.length() - tail);

        LineEnds lineEnds = new LineEnds(raw);
        StringBuilder result = new StringBuilder();
        int places = 0;
        int rawAt = 0;
        int searchedAt = 0;
        for (int at = searched.indexOf(wanted); at >= 0; at = searched.indexOf(wanted, searchedAt)) {
            int start = advance(rawAt, at - searchedAt);
            int from = advance(start, head);
            int to = advance(from, wanted.length() - head - tail);
            int end = advance(to, tail);
            boundaries.accept(start);
            boundaries.accept(end);
            String inserted = adaptsLineEnds ? middle.replace("\n", lineEnds.at(from)) : middle;
            places += inserted.length() == to - from && raw.startsWith(inserted, from) ? 0 : 1;
            result.append(raw, rawAt, from).append(inserted).append(raw, to, end);
            if (result.length() > WorkspaceFile.MAX_BYTES) {
                throw WorkspaceFile.tooLarge();
            }
            rawAt = end;
            searchedAt = at + wanted.length();
        }
        return new Result(result.append(raw, rawAt, raw.length()).toString(), places);
    }

    /** Moves through the raw text by characters of the searched text, in which a CRLF may be one. */
    private int advance(int from, int characters) {
        int at = from;
        for (int i = 0; i < characters; i++) {
            at += !literal && raw.startsWith("\r\n", at) ? 2 : 1;
        }
        return at;
    }
}
