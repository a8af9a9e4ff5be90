package dev.tandem.repograph.internal.language.repair;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tandem.repograph.internal.syntax.Node;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the missing closers of one text belong. A bracket has ended where the code falls back to the indentation
 * of the statement that opened it. No more are closed than are missing, so odd indentation elsewhere does little harm.
 */
final class Closers {
    private static final int MID_LINE = -1;

    private final byte[] text;
    private final boolean keywords;
    private final Map<Bracket, Integer> missing;
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<Open> unclosed = new ArrayList<>();

    /** The brackets that the current line has opened. */
    private final List<Open> onLine = new ArrayList<>();

    private Node previous = Node.NONE;
    private int lineIndent;
    private int statementIndent;
    private boolean afterLabel;

    private static final class Open {
        final Bracket kind;
        final int indent;
        final int statementIndent;
        boolean hasIndentedLine;

        /** The end of its line; for the parameters in a header, the place before the body's opener. */
        int early;

        /** The end of all that is indented under it. */
        int late;

        Open(Bracket kind, int indent, int statementIndent) {
            this.statementIndent = statementIndent;
            this.kind = kind;
            this.indent = indent;
        }
    }

    Closers(byte[] text, boolean keywords, Map<Bracket, Integer> missing) {
        this.text = text;
        this.keywords = keywords;
        this.missing = new EnumMap<>(missing);
    }

    List<byte[]> insertInto(List<Node> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            read(tokens.get(i), i + 1 < tokens.size() ? tokens.get(i + 1) : Node.NONE);
        }
        endLine();
        while (!open.isEmpty()) {
            if (isMissing(open.element().kind)) {
                close();
            } else {
                open.pop();
            }
        }
        if (unclosed.isEmpty()) {
            return List.of();
        }
        byte[] early = insert(each -> each.kind.isBlock() && each.hasIndentedLine ? each.late : each.early);
        byte[] late = insert(each -> each.late);
        return Arrays.equals(early, late) ? List.of(early) : List.of(early, late);
    }

    private void read(Node token, Node next) {
        int indent = indentOf(token);
        Bracket closes = Bracket.closedBy(token, keywords);
        if (indent != MID_LINE) {
            endLine();
            lineIndent = indent;
            boolean label = isLabel(token, next);
            if (!label) {
                startLine(token, indent, closes);
            }
            afterLabel = label;
        }
        Bracket opens = Bracket.openedBy(token, keywords);
        if (opens != null) {
            Open opened = new Open(opens, opens.isBlock() ? statementIndent : lineIndent, statementIndent);
            open.push(opened);
            onLine.add(opened);
        } else if (closes != null) {
            while (!open.isEmpty() && open.element().kind != closes && isMissing(open.element().kind)) {
                close();
            }
            if (!open.isEmpty() && open.element().kind == closes) {
                statementIndent = open.pop().statementIndent;
            }
        }
        previous = token;
    }

    private void endLine() {
        boolean header = previous.is("{") || previous.is(":");
        for (Open each : onLine) {
            each.early = header && !each.kind.isBlock() ? previous.startByte() : previous.endByte();
        }
        onLine.clear();
    }

    private void startLine(Node first, int indent, @Nullable Bracket closes) {
        while (!open.isEmpty() && isMissing(open.element().kind) && hasEnded(open.element(), indent, closes)) {
            close();
        }
        Open around = open.peek();
        if (around != null && indent > around.indent) {
            around.hasIndentedLine = true;
        }
        boolean fresh = keywords || afterLabel || ";{}([".contains(previous.type()) || startsBlock(first);
        statementIndent = fresh ? indent : Math.min(indent, statementIndent);
    }

    /** Python's blocks have no bracket. */
    private static boolean startsBlock(Node token) {
        for (Node node = token; node.exists() && node.startByte() == token.startByte(); node = node.parent()) {
            if (node.is("block")) {
                return !token.is("{");
            }
        }
        return false;
    }

    private static boolean hasEnded(Open bracket, int indent, @Nullable Bracket closes) {
        return indent < bracket.indent
                || (indent == bracket.indent && closes == null && (bracket.hasIndentedLine || !bracket.kind.isBlock()));
    }

    /** Such a line may stand left of its block. */
    private boolean isLabel(Node first, Node second) {
        return switch (first.type()) {
            case "case", "default" -> !keywords;
            case "else", "elsif", "when", "in", "rescue", "ensure" -> keywords;
            default -> second.is(":") || first.is("#define") || first.is("#include");
        };
    }

    private boolean isMissing(Bracket kind) {
        return missing.getOrDefault(kind, 0) > 0;
    }

    private void close() {
        Open bracket = open.pop();
        bracket.late = previous.endByte();
        if (bracket.early == 0) {
            bracket.early = bracket.late;
        }
        missing.merge(bracket.kind, -1, Integer::sum);
        unclosed.add(bracket);
    }

    private int indentOf(Node token) {
        int start = token.startByte();
        while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t')) {
            start--;
        }
        return start == 0 || text[start - 1] == '\n' ? token.startByte() - start : MID_LINE;
    }

    private byte[] insert(ToIntFunction<Open> place) {
        List<Open> inOrder = new ArrayList<>(unclosed);
        inOrder.sort(Comparator.comparingInt(place));
        ByteArrayOutputStream repaired = new ByteArrayOutputStream(text.length + inOrder.size());
        int copied = 0;
        for (Open each : inOrder) {
            int at = place.applyAsInt(each);
            repaired.write(text, copied, at - copied);
            repaired.writeBytes(each.kind.closer.getBytes(US_ASCII));
            copied = at;
        }
        repaired.write(text, copied, text.length - copied);
        return repaired.toByteArray();
    }
}
