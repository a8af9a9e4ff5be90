package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What a file's text is like, whatever the task: its pieces, where it branches, and which lines are comments. */
public final class FileLayout {
    private static final String DOCSTRING = "\"\"\"";
    private static final TermTable BRANCHES = new TermTable();

    static {
        Arrays.stream(Terms.of("if elif else while switch case catch except")).forEach(BRANCHES::add);
    }

    private final List<Piece> pieces;
    private final BitSet comments;
    private final int[] branches;
    private final int[] codeLines;
    private final double commentShare;

    private FileLayout(SourceText text, FileFacts facts) {
        pieces = Piece.split(facts, text);
        comments = comments(text);
        BitSet branching = branchingLines(text);
        branching.andNot(comments);
        branches = pieces.stream()
                .mapToInt(
                        piece -> branching.get(piece.first(), piece.last() + 1).cardinality())
                .toArray();
        codeLines = pieces.stream().mapToInt(piece -> countCode(text, piece)).toArray();
        commentShare = comments.stream().map(line -> text.wordCount(line, line)).sum()
                / (1.0 + text.wordCount(1, text.lineCount()));
    }

    static FileLayout of(SourceText text, Supplier<FileFacts> facts) {
        return text.derived(FileLayout.class, () -> new FileLayout(text, facts.get()));
    }

    private int countCode(SourceText text, Piece piece) {
        int count = 0;
        for (int line = piece.first(); line <= piece.last(); line++) {
            char mark = text.firstMark(line);
            count += comments.get(line) || mark == '\n' || mark == '}' ? 0 : 1;
        }
        return count;
    }

    private static BitSet branchingLines(SourceText text) {
        BitSet lines = new BitSet();
        for (int line = 1; line <= text.lineCount(); line++) {
            if (text.wordCount(line, line) > 0 && BRANCHES.find(text.firstWord(line)) != TermTable.ABSENT) {
                lines.set(line);
            }
        }
        return lines;
    }

    /** Judged by how each line starts, which is near enough in every language. */
    private static BitSet comments(SourceText text) {
        BitSet lines = new BitSet();
        int lastCode = 0;
        int line = 1;
        while (line <= text.lineCount()) {
            char mark = text.firstMark(line);
            int last = line;
            if (mark == '/' || mark == '*' || mark == '#') {
                lines.set(line);
            } else if ((mark == '"' || mark == 'r') && opensDocstring(text, line, lastCode)) {
                last = endOfDocstring(text, line);
                lines.set(line, last + 1);
            } else if (mark != '\n') {
                lastCode = line;
            }
            line = last + 1;
        }
        return lines;
    }

    private static boolean opensDocstring(SourceText text, int line, int lastCode) {
        String start = text.quote(line, line).stripLeading();
        return (start.startsWith(DOCSTRING) || start.startsWith("r" + DOCSTRING))
                && (lastCode == 0 || text.quote(lastCode, lastCode).endsWith(":"));
    }

    private static int endOfDocstring(SourceText text, int first) {
        String opening = text.quote(first, first);
        if (opening.indexOf(DOCSTRING) != opening.lastIndexOf(DOCSTRING)) {
            return first;
        }
        int line = first + 1;
        while (line < text.lineCount() && !text.quote(line, line).contains(DOCSTRING)) {
            line++;
        }
        return Math.min(line, text.lineCount());
    }

    List<Piece> pieces() {
        return pieces;
    }

    /** How many of a piece's lines are no comment, and more than a closing brace. */
    int codeLines(int piece) {
        return codeLines[piece];
    }

    boolean isComment(int line) {
        return comments.get(line);
    }

    /** The share of the file's words that stand in comments. */
    public double commentShare() {
        return commentShare;
    }

    /** How many of a piece's lines start with a keyword such as {@code if}. */
    public int branches(int piece) {
        return branches[piece];
    }

    /** How many the pieces of one definition have. */
    public int branchesOf(int definition) {
        return IntStream.range(0, branches.length)
                .filter(piece -> pieces.get(piece).definition() == definition)
                .map(this::branches)
                .sum();
    }

    public int mostBranches() {
        return Arrays.stream(branches).max().orElse(0);
    }

    public int allBranches() {
        return Arrays.stream(branches).sum();
    }
}
