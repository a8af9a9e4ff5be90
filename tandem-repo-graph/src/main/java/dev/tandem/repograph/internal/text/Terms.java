package dev.tandem.repograph.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.IntStream;

/**
 * Cuts UTF-8 text into search terms. An identifier gives its words, split at case, underscore and digit, and also
 * itself as a compound. A term is a 32-bit hash that ignores case and underscores, so {@code max_size} finds {@code
 * maxSize} and no text is ever stored. Chinese and Japanese, which have no spaces, give pairs of characters.
 */
public final class Terms {
    /** Receives terms in the order of the text, each compound after its words. Offsets are in bytes. */
    @FunctionalInterface
    public interface Sink {
        void accept(int term, int start, int end, boolean compound);
    }

    private static final int SEED = 0x811C9DC5;
    private static final int DEFINITION_SEED = 0x2F0B4C87;
    private static final int PRIME = 0x01000193;

    /** Longer runs are encoded data, not names. */
    private static final int MAX_IDENTIFIER_BYTES = 120;

    private static final int SEPARATOR = 0;
    private static final int LOWER = 1;
    private static final int UPPER = 2;
    private static final int DIGIT = 3;
    private static final int UNDERSCORE = 4;
    private static final int IDEOGRAPH = 5;
    private static final int[] ASCII =
            IntStream.range(0, 128).map(Terms::classify).toArray();

    private Terms() {}

    public static void scan(String text, Sink sink) {
        scan(text.getBytes(UTF_8), sink);
    }

    public static void scan(byte[] text, Sink sink) {
        int at = 0;
        while (at < text.length) {
            byte first = text[at];
            int type = first >= 0 ? ASCII[first] : typeAt(text, at);
            if (type == SEPARATOR) {
                at += first >= 0 ? 1 : width(first);
            } else if (type == IDEOGRAPH) {
                at = ideograph(text, at, sink);
            } else {
                at = first >= 'A' && first != '_' ? word(text, at, sink) : identifier(text, at, sink);
            }
        }
    }

    /** Most identifiers are one ASCII word, with at most its first letter a capital. */
    private static int word(byte[] text, int start, Sink sink) {
        int hash = mix(SEED, text[start] | 0x20);
        int end = start + 1;
        for (; end < text.length && text[end] >= 'a' && text[end] <= 'z'; end++) {
            hash = mix(hash, text[end]);
        }
        if (end - start > MAX_IDENTIFIER_BYTES
                || (end < text.length && (text[end] < 0 || ASCII[text[end]] != SEPARATOR))) {
            return identifier(text, start, sink);
        }
        sink.accept(hash, start, end, false);
        return end;
    }

    /** All the terms of a short text. */
    public static int[] of(String text) {
        IntList terms = new IntList();
        scan(text, (term, start, end, compound) -> terms.add(term));
        return terms.toArray();
    }

    /** The words of a short text, without compounds. */
    public static int[] words(String text) {
        IntList words = new IntList();
        scan(text, (term, start, end, compound) -> {
            if (!compound) {
                words.add(term);
            }
        });
        return words.toArray();
    }

    /** The term that any text which mentions this name holds. */
    public static int ofName(String name) {
        int[] terms = of(name);
        return terms.length == 0 ? SEED : terms[terms.length - 1];
    }

    /** A term that no text gives, under which the files that define this name are listed. */
    public static int ofDefinition(String name) {
        int hash = DEFINITION_SEED;
        for (int i = 0; i < name.length(); i++) {
            hash = mix(hash, Character.toLowerCase(name.charAt(i)));
        }
        return hash;
    }

    private static int identifier(byte[] text, int start, Sink sink) {
        int end = start;
        while (end < text.length && text[end] >= 0 && ASCII[text[end]] != SEPARATOR) {
            end++;
        }
        for (int type; end < text.length && (type = typeAt(text, end)) != SEPARATOR && type != IDEOGRAPH; ) {
            end += width(text[end]);
        }
        end = Math.min(end, text.length);
        if (end - start > MAX_IDENTIFIER_BYTES) {
            return end;
        }
        int whole = SEED;
        int word = SEED;
        int wordStart = start;
        int words = 0;
        int previous = UNDERSCORE;
        for (int at = start; at < end; ) {
            boolean ascii = text[at] >= 0;
            int type = ascii ? ASCII[text[at]] : typeAt(text, at);
            int next = at + (ascii ? 1 : width(text[at]));
            boolean endsAcronym = previous == UPPER && type == UPPER && next < end && typeAt(text, next) == LOWER;
            if (previous != UNDERSCORE
                    && (endsAcronym || (type != previous && !(previous == UPPER && type == LOWER)))) {
                sink.accept(word, wordStart, at, false);
                words++;
                previous = UNDERSCORE;
            }
            if (type != UNDERSCORE) {
                if (previous == UNDERSCORE) {
                    word = SEED;
                    wordStart = at;
                }
                int letter = ascii ? text[at] | 0x20 : Character.toLowerCase(codePointAt(text, at));
                word = mix(word, letter);
                whole = mix(whole, letter);
            }
            previous = type;
            at = next;
        }
        if (previous != UNDERSCORE) {
            sink.accept(word, wordStart, end, false);
            words++;
        }
        if (words > 1) {
            sink.accept(whole, start, end, true);
        }
        return end;
    }

    private static int ideograph(byte[] text, int at, Sink sink) {
        int single = mix(SEED, codePointAt(text, at));
        int next = Math.min(text.length, at + width(text[at]));
        sink.accept(single, at, next, false);
        if (next < text.length && typeAt(text, next) == IDEOGRAPH) {
            sink.accept(
                    mix(single, codePointAt(text, next)), at, Math.min(text.length, next + width(text[next])), true);
        }
        return next;
    }

    private static int mix(int hash, int letter) {
        return Integer.rotateLeft((hash ^ letter) * PRIME, 13);
    }

    private static int typeAt(byte[] text, int at) {
        return text[at] >= 0 ? ASCII[text[at]] : classify(codePointAt(text, at));
    }

    private static int classify(int c) {
        if (c == '_') {
            return UNDERSCORE;
        }
        if (Character.isIdeographic(c) || (c >= 0x3041 && c <= 0x30FF)) { // and kana
            return IDEOGRAPH;
        }
        if (Character.isDigit(c)) {
            return DIGIT;
        }
        return Character.isUpperCase(c) ? UPPER : Character.isAlphabetic(c) ? LOWER : SEPARATOR;
    }

    private static int width(byte lead) {
        return lead >= (byte) 0xC0 && lead < 0 ? Math.min(4, Integer.numberOfLeadingZeros(~lead << 24)) : 1;
    }

    private static int codePointAt(byte[] text, int at) {
        int width = width(text[at]);
        if (width == 1 || at + width > text.length) {
            return ' ';
        }
        int codePoint = text[at] & (0xFF >> (width + 1));
        for (int i = 1; i < width; i++) {
            codePoint = codePoint << 6 | (text[at + i] & 0x3F);
        }
        return codePoint;
    }
}
