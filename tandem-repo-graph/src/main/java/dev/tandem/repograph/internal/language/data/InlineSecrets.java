package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.data.ConfigTree.Node;
import dev.tandem.repograph.internal.language.data.ConfigTree.Value;
import java.util.BitSet;
import java.util.List;

/**
 * Finds {@code password=x}, {@code token: x} and {@code --secret x} where a config file's structure does not show
 * them: in comments, inside other values, and in parts too broken to scan.
 */
final class InlineSecrets {
    private static final String MARGIN = " \t#;!/*";
    private static final String BLOCK_OPENERS = "|>+-[{\"'\\ \t";

    private final Text text;
    private final List<Value> values;
    private final Ranges secrets;
    private final SecretNames names = new SecretNames();
    private final BitSet keyEnds = new BitSet();
    private int nextValue;
    private int lineStart;

    private InlineSecrets(ConfigTree tree, Ranges secrets) {
        this.text = tree.text();
        this.values = tree.values();
        this.secrets = secrets;
        for (Node node : tree.nodes()) {
            keyEnds.set(node.end());
        }
    }

    static void find(ConfigTree tree, Ranges secrets) {
        new InlineSecrets(tree, secrets).scan();
    }

    private void scan() {
        int position = 0;
        while (position < text.length()) {
            char c = text.at(position);
            int next = position + 1;
            if (c == '\n') {
                lineStart = next;
            } else if ((c == '=' || c == ':') && followsSecretName(position)) {
                next = hideValue(position, text.skipBlanks(text.skip("=>", next)));
            } else if (c == '-' && text.at(next) == '-' && text.isWhitespace(position - 1)) {
                next = hideFlagArgument(position);
            }
            position = next;
        }
    }

    private boolean followsSecretName(int separator) {
        int end = separator;
        while (!keyEnds.get(end) && text.isAnyOf(end - 1, " \t\"'\\")) {
            end--;
        }
        if (keyEnds.get(end)) {
            return false;
        }
        int start = text.nameStart(end);
        boolean xmlPrefix = text.at(start - 1) == '<' || text.startsWith("</", start - 2);
        return !xmlPrefix && isSecret(start, end);
    }

    private boolean isSecret(int start, int end) {
        return names.isSecret(text.decode(Math.max(start, end - ConfigTree.MAX_NAME_BYTES), end));
    }

    private int hideFlagArgument(int flag) {
        int end = text.nameEnd(flag);
        int argument = text.skipBlanks(end);
        if (argument == end || text.isAnyOf(argument, "-=:\n") || !isSecret(flag, end)) {
            return end;
        }
        return text.isQuote(argument)
                ? hide(argument + 1, text.closingQuote(argument))
                : hide(argument, text.findAny(" \t\n", argument, limit(flag)));
    }

    private int hideValue(int separator, int start) {
        int limit = limit(separator);
        int afterOpeners = text.skip(BLOCK_OPENERS, start);
        // A quote that text follows at once opens a value, even where a lost quote made it seem to close one.
        boolean opensQuote = text.isQuote(start) && !text.isAnyOf(start + 1, " \t\n,}]/>");
        if (start >= limit && !opensQuote) {
            return separator + 1;
        }
        if (text.at(afterOpeners) == '\n') {
            return hideBlock(Math.min(afterOpeners, text.length()));
        }
        if (text.isQuote(start)) {
            return hide(start + 1, text.closingQuote(start));
        }
        return hide(start, Math.min(limit, continuedLineEnd(start, limit)));
    }

    private int continuedLineEnd(int start, int limit) {
        int end = text.findAny("\n", start, limit);
        while (end < limit && text.at(end - 1) == '\\') {
            end = text.findAny("\n", end + 1, limit);
        }
        return end;
    }

    /** Hides the lines that are indented under the current one. A comment's marks count as indentation. */
    private int hideBlock(int lineEnd) {
        boolean blockComment = text.startsWith("/*", text.skipBlanks(lineStart));
        boolean lineComment = !blockComment && isComment(lineStart);
        int margin = text.skip(lineComment ? MARGIN : " \t", lineStart) - lineStart;
        int end = lineEnd;
        while (end < text.length() && (!lineComment || isComment(end + 1))) {
            int content = text.skip(MARGIN, end + 1);
            if (content - (end + 1) <= margin && !text.startsWith("- ", content)) {
                break;
            }
            end = hide(content, text.lineEnd(content));
        }
        return end;
    }

    private boolean isComment(int line) {
        return text.isAnyOf(text.skipBlanks(line), MARGIN);
    }

    /** The end of the value that holds the position, or of the text if none does. */
    private int limit(int position) {
        while (nextValue < values.size() && values.get(nextValue).end() <= position) {
            nextValue++;
        }
        boolean inValue = nextValue < values.size() && values.get(nextValue).start() <= position;
        return inValue ? values.get(nextValue).end() : text.length();
    }

    private int hide(int start, int end) {
        secrets.add(start, end);
        return Math.max(start, end);
    }
}
