package dev.tandem.core.run.internal.tools;

import static dev.tandem.core.internal.workspace.Encoding.Source.BYTE_ORDER_MARK;
import static dev.tandem.core.internal.workspace.Encoding.Source.DECLARATION;
import static dev.tandem.core.internal.workspace.Encoding.Source.GUESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.DeclaredCharset;
import dev.tandem.core.internal.workspace.Encoding;
import dev.tandem.core.internal.workspace.TextFile;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Encodes a file's new text, or refuses with an {@link IllegalArgumentException} for the model. Where the file's encoding
 * is only a guess, it refuses the changes that a wrong guess is likely to turn into damage.
 */
final class SafeEncoder {
    /** A guess from fewer non-ASCII characters than this is often wrong. */
    private static final int RELIABLE_CHARS = 32;

    /** What the detector answers for any Latin text. */
    private static final Charset WESTERN = Charset.forName("windows-1252");

    private static final Pattern ACCENTED_WORD = Pattern.compile("[A-Za-z][À-ÿ]");

    /** How Central European text looks when it is read as Windows-1252. */
    private static final Pattern SYMBOL_IN_WORD = Pattern.compile("\\p{L}[¡-¿&&[^´·]]\\p{L}");

    /** Switches to double-byte characters, which ISO-2022 spells with ASCII's bytes. */
    private static final String ISO_2022_SHIFT = "\u001b$";

    private final String name;
    private final String oldText;
    private final Encoding old;
    private final Optional<Charset> oldDeclaration;
    private final BitSet oldNonAscii = new BitSet();
    private final boolean doubtful;

    SafeEncoder(String name, TextFile file) {
        this.name = name;
        this.oldText = file.rawText();
        this.old = file.encoding();
        this.oldDeclaration = DeclaredCharset.in(name, oldText);
        oldText.codePoints().filter(c -> c >= 0x80).forEach(oldNonAscii::set);
        long count = oldText.chars().filter(c -> c >= 0x80).count();
        this.doubtful = old.source() == GUESS && (count < RELIABLE_CHARS || isWestern());
    }

    private boolean isWestern() {
        return old.charset().equals(WESTERN);
    }

    /** Refuses to cut the old text at an offset that, in a double-byte encoding, could be the middle of a character. */
    void checkBoundary(int offset) {
        if (doubtful
                && offset > 0
                && offset < oldText.length()
                && oldText.charAt(offset - 1) >= 0x80
                && oldText.charAt(offset) >= '@') {
            throw new IllegalArgumentException(("%s is not UTF-8 and declares no encoding, so old_string may match half"
                            + " of a character. Nothing was changed. Include whole words in old_string.")
                    .formatted(name));
        }
    }

    /** The bytes for text that replaces all of the file. */
    byte[] encodeWhole(String text) {
        if (text.startsWith("\uFEFF")) {
            Charset charset = old.source() == BYTE_ORDER_MARK ? old.charset() : UTF_8;
            return encode(text.substring(1), new Encoding(charset, BYTE_ORDER_MARK));
        }
        return encode(text, encodingFor(text, true));
    }

    /** The bytes for the file's text after an edit. */
    byte[] encodeEdited(String text) {
        if (oldText.contains(ISO_2022_SHIFT)) {
            throw new IllegalArgumentException(
                    "%s is in ISO-2022, where old_string may match part of a character. Nothing was changed."
                            .formatted(name));
        }
        if (text.startsWith("\uFEFF") && !oldText.startsWith("\uFEFF") && old.source() == BYTE_ORDER_MARK) {
            return encodeWhole(text);
        }
        Encoding target = encodingFor(text, false);
        if (old.source() != GUESS || target.equals(old)) {
            return encode(text, target);
        }
        // The edit declares an encoding. That says what the bytes are, and converting them by a guess could ruin them.
        byte[] bytes = encode(text, old);
        if (target.source() == DECLARATION && !target.fits(bytes)) {
            throw new IllegalArgumentException("%s is not in %s. Nothing was changed. To convert it, write all of it."
                    .formatted(name, target.charset()));
        }
        return bytes;
    }

    /** A file keeps its encoding, unless its declaration changes, or no byte of it contradicts the declaration. */
    private Encoding encodingFor(String text, boolean whole) {
        Optional<Charset> declared = DeclaredCharset.in(name, text);
        boolean changed = !declared.equals(oldDeclaration);
        if (old.source() == BYTE_ORDER_MARK) {
            return changed && !declared.orElse(old.charset()).equals(old.charset())
                    ? new Encoding(declared.orElseThrow(), DECLARATION)
                    : old;
        }
        if (declared.isPresent() && (changed || whole || oldNonAscii.isEmpty())) {
            return new Encoding(declared.get(), DECLARATION);
        }
        return changed && old.source() == DECLARATION ? Encoding.DEFAULT : old;
    }

    private byte[] encode(String text, Encoding encoding) {
        boolean needsCare = doubtful && encoding.equals(old);
        boolean latin = needsCare
                && isWestern()
                && ACCENTED_WORD.matcher(oldText).find()
                && !SYMBOL_IN_WORD.matcher(oldText).find();
        text.codePoints().filter(c -> c >= 0x80).distinct().forEach(c -> {
            String character = Character.toString(c);
            if (needsCare && !oldNonAscii.get(c) && !latin) {
                throw new IllegalArgumentException(("%s is not UTF-8 and declares no encoding. It looks like %s, but if"
                                + " it is not, the new character %s would damage it. Nothing was changed. Use an ASCII"
                                + " escape, or first declare or convert the file's encoding.")
                        .formatted(name, encoding.charset(), character));
            }
            if (!new String(character.getBytes(encoding.charset()), encoding.charset()).equals(character)) {
                throw new IllegalArgumentException("%s is in %s, which lacks the character U+%04X. Nothing was changed."
                        .formatted(name, encoding.charset(), c));
            }
        });
        return encoding.encode(text);
    }
}
