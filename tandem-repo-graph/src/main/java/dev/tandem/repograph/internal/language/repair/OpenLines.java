package dev.tandem.repograph.internal.language.repair;

import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the lines that leave a quote open, or leave a bracket open although the next line is not indented. It needs no tree. */
public final class OpenLines {
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final byte[] text;
    private final List<Line> inString = new ArrayList<>();
    private final List<Line> inOtherQuotes = new ArrayList<>();
    private final List<Line> inBrackets = new ArrayList<>();

    private record Line(int start, int end) {}

    /** Lines come out nearest first to the offset. */
    public OpenLines(byte[] text, int near) {
        this.text = text;
        Line previous = null;
        int previousIndent = 0;
        for (int start = 0, end; start < text.length; start = end + 1) {
            int first = Bytes.skipBlanks(text, start);
            end = Bytes.lineEnd(text, first);
            if (first < end) {
                if (previous != null) {
                    classify(previous, first - start - previousIndent, text[first]);
                }
                previous = new Line(first, end);
                previousIndent = first - start;
            }
        }
        Comparator<Line> nearest = Comparator.comparingInt(line -> Math.abs(line.end() - near));
        inString.sort(nearest);
        inOtherQuotes.sort(nearest);
        inBrackets.sort(nearest);
    }

    /** At most so many copies of the text, each without one line that ends inside double quotes. */
    public List<byte[]> withoutOpenString(int limit) {
        return blanked(inString, limit);
    }

    /** The same for single quotes and backticks, which sound code also leaves open, as in a Rust lifetime. */
    public List<byte[]> withoutOtherQuote(int limit) {
        return blanked(inOtherQuotes, limit);
    }

    public List<byte[]> withoutOpenBracket(int limit) {
        return blanked(inBrackets, limit);
    }

    private List<byte[]> blanked(List<Line> lines, int limit) {
        List<byte[]> copies = new ArrayList<>();
        for (Line line : lines.subList(0, Math.min(limit, lines.size()))) {
            byte[] copy = text.clone();
            Bytes.blank(copy, line.start(), line.end());
            copies.add(copy);
        }
        return copies;
    }

    /** Takes how much further the next line is indented, and its first byte. */
    private void classify(Line line, int deeper, byte next) {
        if ("#*/".indexOf(text[line.start()]) >= 0) {
            return;
        }
        StringBuilder closers = new StringBuilder();
        byte quote = 0;
        int quoteAt = 0;
        for (int at = line.start(); at < line.end() && (quote != 0 || !Bytes.startsWith(text, at, "// ")); at++) {
            byte c = text[at];
            if (quote != 0) {
                at += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'' || c == '`') {
                quote = c;
                quoteAt = at;
            } else if (OPENERS.indexOf(c) >= 0) {
                closers.append(CLOSERS.charAt(OPENERS.indexOf(c)));
            } else if (CLOSERS.indexOf(c) >= 0 && !closers.isEmpty()) {
                closers.setLength(closers.length() - 1);
            }
        }
        if (quote != 0) {
            // An apostrophe follows no space or operator, and three quotes are meant to span lines.
            int before = Bytes.at(text, quoteAt - 1);
            if (before != quote && (" =:,+".indexOf(before) >= 0 || !closers.isEmpty())) {
                (quote == '"' ? inString : inOtherQuotes).add(line);
            }
        } else if (!closers.isEmpty() && deeper <= 0 && (deeper < 0 || next != closers.charAt(closers.length() - 1))) {
            inBrackets.add(line);
        }
    }
}
