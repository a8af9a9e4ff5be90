package dev.tandem.repograph.language;

import dev.tandem.repograph.syntax.Node;
import dev.tandem.repograph.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Saves the rest of a file from one half-typed line. An open bracket or quote makes a grammar misread everything after
 * it, so a line that leaves one open, against what the indentation says, is blanked and the file is parsed again.
 */
final class Mending {
    /** An error that spans no more lines than this has lost only the broken part. */
    private static final int SMALL_ERROR_LINES = 2;

    private static final int MAX_ATTEMPTS = 3;

    private record Line(int start, int end) {}

    private Mending() {}

    /** The tree with the least inside errors, of this one and a few made with one line blanked. */
    static SyntaxTree best(SyntaxTree tree, byte[] text, Function<byte[], Optional<SyntaxTree>> parser) {
        List<Node> errors = largeErrors(tree);
        if (errors.isEmpty()) {
            return tree;
        }
        int from = errors.get(0).startByte();
        List<Line> suspects = suspects(text);
        suspects.sort(Comparator.comparingInt(line -> Math.abs(line.end() - from)));
        SyntaxTree best = tree;
        int least = size(errors);
        for (int i = 0; i < Math.min(MAX_ATTEMPTS, suspects.size()) && least > 0; i++) {
            byte[] blanked = text.clone();
            Arrays.fill(blanked, suspects.get(i).start(), suspects.get(i).end(), (byte) ' ');
            SyntaxTree other = parser.apply(blanked).orElse(best);
            int size = size(largeErrors(other));
            if (size < least) {
                best = other;
                least = size;
            }
        }
        return best;
    }

    private static List<Node> largeErrors(SyntaxTree tree) {
        return tree.errors().stream()
                .filter(error -> error.endLine() - error.line() >= SMALL_ERROR_LINES)
                .toList();
    }

    private static int size(List<Node> errors) {
        return errors.stream()
                .mapToInt(error -> error.endByte() - error.startByte())
                .sum();
    }

    private static List<Line> suspects(byte[] text) {
        List<Line> suspects = new ArrayList<>();
        Line previous = null;
        int previousIndent = 0;
        for (int start = 0, end; start < text.length; start = end + 1) {
            int first = start;
            while (first < text.length && (text[first] == ' ' || text[first] == '\t')) {
                first++;
            }
            end = first;
            while (end < text.length && text[end] != '\n') {
                end++;
            }
            if (first < end) {
                boolean continues = first - start > previousIndent
                        || (first - start == previousIndent && ")]}".indexOf(text[first]) >= 0);
                if (previous != null && leavesOpen(text, previous, continues)) {
                    suspects.add(previous);
                }
                previous = new Line(first, end);
                previousIndent = first - start;
            }
        }
        return suspects;
    }

    /** Whether the line ends inside a quote that it opened in brackets, or in brackets that the next does not continue. */
    private static boolean leavesOpen(byte[] text, Line line, boolean continues) {
        if ("#*/".indexOf(text[line.start()]) >= 0) {
            return false;
        }
        int depth = 0;
        byte quote = 0;
        for (int at = line.start(); at < line.end(); at++) {
            byte c = text[at];
            if (quote != 0) {
                at += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'' || c == '`') {
                quote = c;
            } else if (c == '(' || c == '[' || c == '{') {
                depth++;
            } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
                depth--;
            }
        }
        return quote != 0 ? depth > 0 || (quote == '\'' && isAfterSpace(text, line)) : depth > 0 && !continues;
    }

    /** Whether the line's last single quote follows a space, as an apostrophe does not. */
    private static boolean isAfterSpace(byte[] text, Line line) {
        int at = line.end() - 1;
        while (at > line.start() && text[at] != '\'') {
            at--;
        }
        return at > line.start() && text[at - 1] == ' ';
    }
}
