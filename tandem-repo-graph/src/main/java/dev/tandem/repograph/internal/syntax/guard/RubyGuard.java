package dev.tandem.repograph.internal.syntax.guard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The Ruby scanner saves its state in 1,024 bytes: two of header, five for each open literal, and for each open heredoc
 * four and its tag. It aborts the process in two ways. A tag's length is saved in one byte, and ordinary code such as
 * {@code list <<"a long text"} reads as a long tag. And its check for room is two bytes short, so a state of exactly
 * 1,025 bytes overruns; syntax errors leave literals open, so any file with a heredoc and many quotes may get there.
 *
 * <p>With tags of one letter, every state is two more than a multiple of five, which 1,025 is not. So each tag is cut
 * to a letter of its own, and any other {@code <<} that could be taken for a heredoc is separated from what follows.
 */
final class RubyGuard {
    private static final int MAX_TAG_BYTES = 255;
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private final byte[] text;
    /** Where each text that fills a line, and so could end a heredoc, starts. */
    private final Map<String, Deque<Integer>> lines = new HashMap<>();

    private final Map<String, Byte> letters = new HashMap<>();
    private int nextLetter;

    private RubyGuard(byte[] original) {
        text = original.clone();
        int line = 0;
        while (line < text.length) {
            int start = Bytes.skipBlanks(text, line);
            int end = Bytes.lineEnd(text, start);
            line = end + 1;
            while (end > start && Bytes.at(text, end - 1) <= ' ') {
                end--;
            }
            if (end - start <= MAX_TAG_BYTES) {
                lines.computeIfAbsent(slice(start, end), key -> new ArrayDeque<>(1))
                        .add(start);
            }
        }
    }

    static Optional<String> refusal(byte[] text) {
        for (int at = nextOpener(text, 0); at >= 0; at = nextOpener(text, at + 1)) {
            int tag = tagStart(text, at);
            int word = isQuote(Bytes.at(text, tag)) ? tag + 1 : tag;
            if (Bytes.wordEnd(text, word) - word > MAX_TAG_BYTES) {
                return Optional.of("a heredoc tag longer than " + MAX_TAG_BYTES + " bytes");
            }
        }
        return Optional.empty();
    }

    static byte[] rewrite(byte[] original) {
        int first = nextOpener(original, 0);
        if (first < 0) {
            return original;
        }
        RubyGuard guard = new RubyGuard(original);
        for (int at = first; at >= 0; at = nextOpener(guard.text, at + 1)) {
            if (!guard.shorten(tagStart(guard.text, at))) {
                guard.separate(at);
            }
        }
        return guard.text;
    }

    /** The next {@code <<} that the scanner could take for the start of a heredoc, or -1. */
    private static int nextOpener(byte[] text, int from) {
        for (int at = from; at + 2 < text.length; at++) {
            if (text[at] == '<' && text[at + 1] == '<') {
                int first = Bytes.at(text, tagStart(text, at));
                if (Bytes.isWord(first) || isQuote(first)) {
                    return at;
                }
            }
        }
        return -1;
    }

    private static int tagStart(byte[] text, int opener) {
        return text[opener + 2] == '-' || text[opener + 2] == '~' ? opener + 3 : opener + 2;
    }

    private static boolean isQuote(int c) {
        return c == '"' || c == '\'' || c == '`';
    }

    /** Cuts the tag here, and every later line that holds only that tag. False if no such line ever followed. */
    private boolean shorten(int at) {
        byte quote = text[at];
        int start = isQuote(quote) ? at + 1 : at;
        int end = isQuote(quote) ? closingQuote(start, quote) : Bytes.wordEnd(text, start);
        if (end <= start) {
            return false;
        }
        String tag = slice(start, end);
        Deque<Integer> ends = lines.get(tag);
        if (ends == null || (!letters.containsKey(tag) && ends.getLast() < end)) {
            return false;
        }
        byte letter = letters.computeIfAbsent(tag, key -> unusedLetter());
        while (!ends.isEmpty() && ends.getLast() > end) {
            int line = ends.removeLast();
            Bytes.blank(text, line, line + tag.length());
            text[line] = letter;
        }
        Bytes.blank(text, start, isQuote(quote) ? end + 1 : end);
        text[start] = letter;
        if (isQuote(quote)) {
            text[start + 1] = quote;
        }
        return true;
    }

    private int closingQuote(int start, byte quote) {
        for (int at = start; at < text.length && at - start <= MAX_TAG_BYTES && text[at] != '\n'; at++) {
            if (text[at] == quote) {
                return at;
            }
        }
        return -1;
    }

    /** If it can be helped, a letter that no line of the file consists of. */
    private byte unusedLetter() {
        char letter = 0;
        for (int tries = 0; tries < LETTERS.length(); tries++) {
            letter = LETTERS.charAt(nextLetter++ % LETTERS.length());
            if (!lines.containsKey(String.valueOf(letter))) {
                break;
            }
        }
        return (byte) letter;
    }

    /** Moves the operator left where there is room, and else makes it a {@code <}. */
    private void separate(int opener) {
        if (Bytes.at(text, opener - 1) == ' ') {
            text[opener - 1] = '<';
        }
        text[opener + 1] = ' ';
    }

    private String slice(int start, int end) {
        return new String(text, start, end - start, ISO_8859_1);
    }
}
