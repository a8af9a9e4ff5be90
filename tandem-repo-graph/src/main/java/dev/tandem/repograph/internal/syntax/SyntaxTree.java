package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.text.IntList;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A parsed file, on the Java heap. Nodes lie in one array, each before its descendants. */
public final class SyntaxTree {
    static final int SYMBOL_AND_FIELD = 0;
    static final int START = 1;
    static final int END = 2;
    static final int PARENT = 3;
    /** The place of the first node that is not a descendant. */
    static final int AFTER = 4;

    static final int STRIDE = 5;

    final Vocabulary vocabulary;
    final int[] nodes;
    private final byte[] source;
    /** The start and the end of each comment, in turn. */
    final int[] comments;

    private final int[] lineStarts;
    /** The same for each error node, and for each token that the grammar made up. */
    final int[] faults;

    SyntaxTree(Vocabulary vocabulary, byte[] source, int[] nodes, int[] comments, byte[] original, int[] faults) {
        this(vocabulary, source, nodes, comments, lineStarts(original), faults);
    }

    private SyntaxTree(
            Vocabulary vocabulary, byte[] source, int[] nodes, int[] comments, int[] lineStarts, int[] faults) {
        this.faults = faults;
        this.vocabulary = vocabulary;
        this.source = source;
        this.nodes = nodes;
        this.comments = comments;
        this.lineStarts = lineStarts;
    }

    private static int[] lineStarts(byte[] source) {
        IntList starts = new IntList();
        starts.add(0);
        for (int i = 0; i < source.length; i++) {
            if (source[i] == '\n') {
                starts.add(i + 1);
            }
        }
        return starts.toArray();
    }

    public Node root() {
        return new Node(this, 0);
    }

    /**
     * The tree that the parser gives once a word is put before each of these nodes, at this tree's offsets. The word's own
     * nodes have no text.
     *
     * @param places in source order
     */
    public Optional<SyntaxTree> parsedWith(
            String word, List<Node> places, Function<byte[], Optional<SyntaxTree>> parser) {
        byte[] inserted = word.getBytes(UTF_8);
        ByteArrayOutputStream longer = new ByteArrayOutputStream();
        int[] starts = new int[places.size()];
        int copied = 0;
        for (int i = 0; i < starts.length; i++) {
            longer.write(source, copied, places.get(i).startByte() - copied);
            copied = places.get(i).startByte();
            starts[i] = longer.size();
            longer.writeBytes(inserted);
        }
        longer.write(source, copied, source.length - copied);
        IntUnaryOperator back = offset -> {
            int found = Arrays.binarySearch(starts, offset);
            int last = found >= 0 ? found : -found - 2;
            return last < 0
                    ? offset
                    : offset - last * inserted.length - Math.min(inserted.length, offset - starts[last]);
        };
        return parser.apply(longer.toByteArray()).map(other -> {
            int[] moved = other.nodes.clone();
            for (int at = 0; at < moved[AFTER]; at += STRIDE) {
                moved[at + START] = back.applyAsInt(moved[at + START]);
                moved[at + END] = back.applyAsInt(moved[at + END]);
            }
            return new SyntaxTree(
                    vocabulary,
                    source,
                    moved,
                    Arrays.stream(other.comments).map(back).toArray(),
                    lineStarts,
                    Arrays.stream(other.faults).map(back).toArray());
        });
    }

    /** The line, from 1, that holds this byte. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Where the line that holds this byte ends, or the limit if that comes first. */
    public int lineEnd(int offset, int limit) {
        int line = line(offset);
        return line < lineStarts.length ? Math.min(limit, lineStarts[line] - 1) : limit;
    }

    public String text(int start, int end) {
        return new String(source, start, end - start, UTF_8);
    }

    /** The text of a range without its comments, on one line, and cut with an ellipsis after so many bytes. */
    public String oneLine(int start, int end, int maxBytes) {
        byte[] line = new byte[Math.max(0, Math.min(end - start, maxBytes + 1))];
        int length = 0;
        int comment = firstCommentFrom(start);
        boolean gap = false;
        for (int at = start; at < end && length < line.length; at++) {
            if (comment < comments.length && at >= comments[comment]) {
                at = comments[comment + 1] - 1;
                comment += 2;
                gap = true;
            } else if (source[at] >= 0 && source[at] <= ' ') {
                gap = true;
            } else {
                if (gap && length > 0 && line[length - 1] != '(' && source[at] != ')') {
                    line[length++] = ' ';
                }
                gap = false;
                if (length < line.length) {
                    line[length++] = source[at];
                }
            }
        }
        if (length <= maxBytes) {
            return new String(line, 0, length, UTF_8);
        }
        int cut = maxBytes;
        while (cut > 0 && (line[cut] & 0xC0) == 0x80) {
            cut--;
        }
        return new String(line, 0, cut, UTF_8) + "…";
    }

    /** Whether it has {@link #errors}, or the grammar had to make up a token. */
    public boolean isBroken() {
        return faults.length > 0;
    }

    /** The nodes that hold what the grammar could not place, without those inside another. */
    public List<Node> errors() {
        List<Node> errors = new ArrayList<>();
        for (int at = 0; isBroken() && at < nodes[AFTER]; ) {
            boolean error =
                    vocabulary.type(nodes[at + SYMBOL_AND_FIELD] & 0xFFFF).equals(Node.ERROR);
            if (error) {
                errors.add(new Node(this, at));
            }
            at = error ? nodes[at + AFTER] : at + STRIDE;
        }
        return errors;
    }

    /** A place that the grammar could not parse. */
    public record Fault(int endByte, int line, int endLine) {}

    /** The error nodes and the tokens that the grammar made up, in order. */
    public List<Fault> faults() {
        return IntStream.iterate(0, at -> at < faults.length, at -> at + 2)
                .mapToObj(at ->
                        new Fault(faults[at + 1], line(faults[at]), line(Math.max(faults[at], faults[at + 1] - 1))))
                .toList();
    }

    /** The comments that start with a slash and two stars. */
    public List<String> docComments() {
        List<String> found = new ArrayList<>();
        for (int comment = 0; comment < comments.length; comment += 2) {
            if (isDocComment(comment)) {
                found.add(text(comments[comment], comments[comment + 1]));
            }
        }
        return found;
    }

    String docCommentBefore(int offset) {
        int comment = firstCommentFrom(offset) - 2;
        if (comment < 0 || !isDocComment(comment)) {
            return "";
        }
        int at = offset;
        while (at > comments[comment + 1] && source[at - 1] >= 0 && source[at - 1] <= ' ') {
            at--;
        }
        return at == comments[comment + 1] ? text(comments[comment], at) : "";
    }

    private boolean isDocComment(int comment) {
        int start = comments[comment];
        return comments[comment + 1] - start > 2 && source[start + 1] == '*' && source[start + 2] == '*';
    }

    private int firstCommentFrom(int offset) {
        int low = 0;
        int high = comments.length / 2;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (comments[2 * middle] < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }
}
