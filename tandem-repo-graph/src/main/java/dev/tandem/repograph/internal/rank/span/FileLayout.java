package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a file's text is like, whatever the task: its pieces, where it branches, and which lines are comments. */
public final class FileLayout {
    /** A directive, an attribute or a dereference. */
    private static final Pattern CODE_LIKE_COMMENT = Pattern.compile("\\s*+[#*][a-z(\\[]");

    private static final Pattern LICENCE = Pattern.compile("(?i)licen[cs]e|copyright");
    private static final int MAX_LICENCE_LINES = 30;
    private static final String DOCSTRING = "\"\"\"";

    private static final TermTable BRANCHES = new TermTable();
    private static final TermTable IMPORTS = new TermTable();

    static {
        Arrays.stream(Terms.of("if elif elsif else unless while switch match when case catch except rescue"))
                .forEach(BRANCHES::add);
        Arrays.stream(Terms.of("import from package use using include require")).forEach(IMPORTS::add);
    }

    private final List<Piece> pieces;
    private final BitSet comments;
    private final int[] branches;
    private final BitSet code = new BitSet();
    private final BitSet imports = new BitSet();
    private final double commentShare;
    private final int licenceEnd;

    private FileLayout(SourceText text, FileFacts facts) {
        pieces = Piece.split(facts, text);
        comments = comments(text);
        BitSet branching = new BitSet();
        for (int line = 1; line <= text.lineCount(); line++) {
            if (!comments.get(line) && text.wordCount(line, line) > 0) {
                code.set(line);
                imports.set(line, IMPORTS.find(text.firstWord(line)) != TermTable.ABSENT);
                branching.set(line, BRANCHES.find(text.firstWord(line)) != TermTable.ABSENT);
            }
        }
        branches = pieces.stream()
                .mapToInt(
                        piece -> branching.get(piece.first(), piece.last() + 1).cardinality())
                .toArray();
        licenceEnd = licenceEnd(text);
        commentShare = comments.stream().map(line -> text.wordCount(line, line)).sum()
                / (1.0 + text.wordCount(1, text.lineCount()));
    }

    static FileLayout of(SourceText text, Supplier<FileFacts> facts) {
        return text.derived(FileLayout.class, () -> new FileLayout(text, facts.get()));
    }

    private int licenceEnd(SourceText text) {
        int last = comments.nextClearBit(1) - 1;
        return last >= Block.MIN_COMMENT_LINES
                        && LICENCE.matcher(text.quote(1, Math.min(last, MAX_LICENCE_LINES)))
                                .find()
                ? last
                : 0;
    }

    /** The last line of the licence that opens the file, or zero. */
    public int licenceEnd() {
        return licenceEnd;
    }

    /** Judged by how each line starts, which is near enough in every language. */
    private static BitSet comments(SourceText text) {
        BitSet lines = new BitSet();
        int lastCode = 0;
        int line = 1;
        while (line <= text.lineCount()) {
            char mark = text.firstMark(line);
            int last = line;
            if (mark == '/'
                    || ((mark == '*' || mark == '#')
                            && !CODE_LIKE_COMMENT
                                    .matcher(text.quote(line, line))
                                    .lookingAt())) {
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

    /** How many of these lines have words, and are no comment. */
    int codeLines(int first, int last) {
        return code.get(first, last + 1).cardinality();
    }

    /** Whether these lines have imports, and no other code. */
    public boolean isImports(int first, int last) {
        int count = imports.get(first, last + 1).cardinality();
        return count > 0 && count == codeLines(first, last);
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
