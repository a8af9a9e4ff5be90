package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Encoding.Source;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * A file's text. Bytes that are not UTF-8, and declare no charset, are identified by juniversalchardet.
 *
 * @param rawText with the file's own line ends, and without its byte-order mark
 */
public record TextFile(Encoding encoding, String rawText) {
    /** A byte-order mark, or a word that does not start in ASCII. The detector is made for prose, and code misleads it. */
    private static final Pattern FOREIGN_WORD =
            Pattern.compile("\\A[\\x00\\xfe\\xff]{4}|(?<![A-Za-z\\x80-\\xff])[\\x80-\\xff][0-\\xff]{0,200}");

    private static final Pattern KANJI_BEFORE_QUOTE = Pattern.compile("[\\x81-\\x9f]\\\\ ");

    private static final int MAX_WORDS = 500;
    private static final int MIN_SAMPLE_BYTES = 200;
    private static final int BINARY_TEST_CHARS = 8000;

    /** Text may hold a stray control character, even a NUL. More than one in this many marks a binary file. */
    private static final int CHARS_PER_CONTROL = 32;

    /** Decodes the bytes, or is empty if they are binary. */
    public static Optional<TextFile> decode(byte[] bytes) {
        Encoding encoding = encodingOf(bytes);
        return Optional.of(new TextFile(encoding, encoding.decode(bytes))).filter(file -> !file.isBinary());
    }

    private static Encoding encodingOf(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        // A stray byte among more valid characters does not make a file legacy text.
        if (text.indexOf('\uFFFD') < 0
                || text.chars().map(c -> c == '\uFFFD' ? -1 : c < 0x80 ? 0 : 1).sum() >= 0
                || Encoding.DEFAULT.fits(bytes)) {
            return text.startsWith("\uFEFF") ? new Encoding(UTF_8, Source.BYTE_ORDER_MARK) : Encoding.DEFAULT;
        }
        return DeclaredCharset.in(text)
                .map(charset -> new Encoding(charset, Source.DECLARATION))
                .filter(declared -> declared.fits(bytes))
                .orElseGet(() -> detect(bytes));
    }

    private static Encoding detect(byte[] bytes) {
        String words = FOREIGN_WORD
                .matcher(new String(bytes, ISO_8859_1))
                .results()
                .limit(MAX_WORDS)
                .map(word -> word.group() + " ")
                .collect(Collectors.joining());
        byte[] sample =
                words.repeat(1 + MIN_SAMPLE_BYTES / (1 + words.length())).getBytes(ISO_8859_1);
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(sample);
        detector.dataEnd();
        String detected = Objects.requireNonNullElse(detector.getDetectedCharset(), "WINDOWS-1252");
        String name = switch (detected) {
            // Files in these are nearly always in the variant that Windows writes.
            case "SHIFT_JIS" -> "windows-31j";
            case "MACCYRILLIC" -> "windows-1251";
            // A kanji whose second byte is a backslash would escape the quote after it, and hide the code below.
            case "WINDOWS-1252" -> KANJI_BEFORE_QUOTE.matcher(words).find() ? "windows-31j" : detected;
            default -> Charset.isSupported(detected) ? detected : "windows-1252";
        };
        boolean marked = name.startsWith("UTF-")
                && UniversalDetector.detectCharsetFromBOM(bytes.length < 4 ? sample : bytes) != null;
        return new Encoding(Charset.forName(name), marked ? Source.BYTE_ORDER_MARK : Source.GUESS);
    }

    private boolean isBinary() {
        String start = rawText.substring(0, Math.min(rawText.length(), BINARY_TEST_CHARS));
        long controls = start.chars()
                .filter(c -> c < ' ' && (c < '\t' || c > '\r') && c != 0x1b)
                .count();
        return (controls > 1 && controls * CHARS_PER_CONTROL > start.length())
                || (encoding.source() == Source.GUESS && start.indexOf(0) >= 0);
    }

    /**
     * The text as UTF-8 with LF line ends and no byte-order mark, or empty if the bytes are binary. Most files are plain
     * ASCII, and then the same array is returned.
     */
    public static Optional<byte[]> normalize(byte[] bytes) {
        for (byte b : bytes) {
            if (b < ' ' && b != '\n' && b != '\t') {
                return decode(bytes).map(file -> file.text().getBytes(UTF_8));
            }
        }
        return Optional.of(bytes);
    }

    /** The text with LF line ends. */
    public String text() {
        return withLineFeeds(rawText);
    }

    /** Turns each CRLF, and each CR alone, into an LF. */
    public static String withLineFeeds(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }
}
