package dev.tandem.repograph.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A file's text by line, with the terms of each line. */
public final class SourceText {
    /** Receives the terms of a text in order: the words of a line, then its compounds. */
    @FunctionalInterface
    public interface TermVisitor {
        void visit(int term, int line, boolean compound);
    }

    public static final int COMPOUND = -1;

    private static final int MAX_QUOTED_LINE_CHARS = 240;
    private static final int MAX_EXCERPT_CHARS = 140;

    private final byte[] utf8;
    private final int[] lineStarts;
    private final int[] words;
    private final int[] wordEnds;
    private final int[] compounds;
    private final int[] compoundEnds;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>(2);

    public SourceText(byte[] utf8) {
        this.utf8 = utf8;
        IntList starts = new IntList();
        for (int i = 0; i < utf8.length; i++) {
            if (i == 0 || utf8[i - 1] == '\n') {
                starts.add(i);
            }
        }
        starts.add(utf8.length);
        lineStarts = starts.toArray();
        wordEnds = new int[lineStarts.length];
        compoundEnds = new int[lineStarts.length];
        IntList allWords = new IntList();
        IntList allCompounds = new IntList();
        int[] line = {1};
        Terms.scan(utf8, (term, start, end, compound) -> {
            while (start >= lineStarts[line[0]]) {
                line[0]++;
            }
            (compound ? allCompounds : allWords).add(term);
            (compound ? compoundEnds : wordEnds)[line[0]]++;
        });
        for (int i = 1; i < lineStarts.length; i++) {
            wordEnds[i] += wordEnds[i - 1];
            compoundEnds[i] += compoundEnds[i - 1];
        }
        words = allWords.toArray();
        compounds = allCompounds.toArray();
    }

    /** A value that depends on this text alone. It is computed once, and kept as long as the text. */
    public <T> T derived(Class<T> type, Supplier<T> compute) {
        return type.cast(derived.computeIfAbsent(type, any -> compute.get()));
    }

    public int lineCount() {
        return lineStarts.length - 1;
    }

    /** How many words the lines hold. */
    public int wordCount(int firstLine, int lastLine) {
        return wordEnds[Math.min(lastLine, lineCount())] - wordEnds[Math.min(firstLine - 1, lineCount())];
    }

    /** Of a line that has a word. */
    public int firstWord(int line) {
        return words[wordEnds[line - 1]];
    }

    public void forEachTerm(TermVisitor visitor) {
        for (int line = 1; line <= lineCount(); line++) {
            for (int i = wordEnds[line - 1]; i < wordEnds[line]; i++) {
                visitor.visit(words[i], line, false);
            }
            for (int i = compoundEnds[line - 1]; i < compoundEnds[line]; i++) {
                visitor.visit(compounds[i], line, true);
            }
        }
    }

    /** Receives only some terms of a text, in the same order. */
    @FunctionalInterface
    public interface HitVisitor {
        /** {@code position} counts the words before this one, and is {@link #COMPOUND} for a compound. */
        void visit(int term, int line, int position);
    }

    /** Visits the wanted terms, and a few others. It is several times quicker than looking each term up. */
    public void forEachTerm(TermFilter wanted, HitVisitor visitor) {
        int word = wanted.next(words, 0);
        int compound = wanted.next(compounds, 0);
        for (int line = 1; word < words.length || compound < compounds.length; line++) {
            for (; word < wordEnds[line]; word = wanted.next(words, word + 1)) {
                visitor.visit(words[word], line, word);
            }
            for (; compound < compoundEnds[line]; compound = wanted.next(compounds, compound + 1)) {
                visitor.visit(compounds[compound], line, COMPOUND);
            }
        }
    }

    /** The first character of the line that is not blank, or a newline. */
    public char firstMark(int line) {
        for (int i = lineStarts[line - 1]; i < lineStarts[line]; i++) {
            if (utf8[i] != ' ' && utf8[i] != '\t') {
                return (char) (utf8[i] & 0xFF);
            }
        }
        return '\n';
    }

    /** One whole line, without its end. */
    public String line(int line) {
        int start = lineStarts[line - 1];
        return new String(utf8, start, lineStarts[line] - start, UTF_8).stripTrailing();
    }

    /** One line, trimmed. A long one is cut to the part around an offset in it. */
    public static String excerpt(String line, int offset) {
        String trimmed = line.strip();
        int start = offset - MAX_EXCERPT_CHARS / 3;
        if (trimmed.length() <= MAX_EXCERPT_CHARS
                || start <= line.length() - line.stripLeading().length()) {
            return shorten(trimmed, MAX_EXCERPT_CHARS);
        }
        return shorten(
                "…" + line.substring(Character.isLowSurrogate(line.charAt(start)) ? start + 1 : start),
                MAX_EXCERPT_CHARS);
    }

    /** The lines, without a final newline. Very long ones are cut. */
    public String quote(int firstLine, int lastLine) {
        StringJoiner lines = new StringJoiner("\n");
        for (int line = firstLine; line <= Math.min(lastLine, lineCount()); line++) {
            int start = lineStarts[line - 1];
            int length = Math.min(lineStarts[line] - start, 4 * MAX_QUOTED_LINE_CHARS + 4);
            lines.add(shorten(new String(utf8, start, length, UTF_8).stripTrailing(), MAX_QUOTED_LINE_CHARS));
        }
        return lines.toString();
    }

    /** About how long {@link #quote} is. */
    public int quotedLength(int firstLine, int lastLine) {
        int length = 0;
        for (int line = firstLine; line <= lastLine; line++) {
            length += Math.min(lineStarts[line] - lineStarts[line - 1], MAX_QUOTED_LINE_CHARS);
        }
        return length;
    }

    /** Cuts text to a length, with an ellipsis and without splitting a character. */
    public static String shorten(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int end = maxChars - 1;
        return text.substring(0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end) + "…";
    }

    /** Roughly the bytes that this takes in memory. */
    public int weight() {
        return utf8.length + Integer.BYTES * (words.length + compounds.length + 3 * lineStarts.length);
    }
}
