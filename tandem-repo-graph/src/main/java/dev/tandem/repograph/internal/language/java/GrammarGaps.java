package dev.tandem.repograph.internal.language.java;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Blanks the valid Java that the grammar does not know, and over which it could lose a whole declaration. */
final class GrammarGaps {
    private static final byte[] MODULE_IMPORT = "import module ".getBytes(US_ASCII);

    private final byte[] original;
    private byte @Nullable [] copy;

    private GrammarGaps(byte[] original) {
        this.original = original;
    }

    static byte[] blank(byte[] utf8) {
        GrammarGaps gaps = new GrammarGaps(utf8);
        for (int at = 0; at + 2 < utf8.length; at++) {
            if (utf8[at] == '.' && utf8[at + 1] == '.' && utf8[at + 2] == '.') {
                gaps.annotationBefore(at);
            } else if (utf8[at] == 'i' && (at == 0 || utf8[at - 1] == '\n')) {
                gaps.moduleImportAt(at);
            }
        }
        return gaps.copy == null ? utf8 : gaps.copy;
    }

    /** As in {@code Object @Nullable ... arguments}. */
    private void annotationBefore(int ellipsis) {
        int at = ellipsis - 1;
        while (at >= 0 && original[at] == ' ') {
            at--;
        }
        while (at >= 0 && Character.isLetterOrDigit(original[at])) {
            at--;
        }
        if (at >= 0 && original[at] == '@') {
            blank(at, ellipsis);
        }
    }

    private void moduleImportAt(int start) {
        int end = Math.min(start + MODULE_IMPORT.length, original.length);
        if (Arrays.equals(original, start, end, MODULE_IMPORT, 0, MODULE_IMPORT.length)) {
            while (end < original.length && original[end] != ';' && original[end] != '\n') {
                end++;
            }
            blank(start, end);
        }
    }

    private void blank(int start, int end) {
        if (copy == null) {
            copy = original.clone();
        }
        Arrays.fill(copy, start, end, (byte) ' ');
    }
}
