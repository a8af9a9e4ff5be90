package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Encoding.Source;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * A file's text. Bytes that are not UTF-8, and declare no charset, are identified by juniversalchardet.
 *
 * @param rawText with the file's own line ends, and without its byte-order mark
 */
public record TextFile(Encoding encoding, String rawText) {
    /** What the library answers for some Western text, such as "Größe". */
    private static final Set<String> GREEK_OR_HEBREW =
            Set.of("ISO-8859-7", "ISO-8859-8", "WINDOWS-1253", "WINDOWS-1255");

    /** How UTF-16 and UTF-32 start, read as Latin-1. In any other charset, a control character is one byte. */
    private static final List<String> WIDE_MARKS = List.of("\u00FF\u00FE", "\u00FE\u00FF", "\0\0\u00FE\u00FF");

    private static final int BINARY_TEST_CHARS = 8000;

    /** Text may hold a stray control character, even a NUL. More than one in this many marks a binary file. */
    private static final int CHARS_PER_CONTROL = 32;

    /** Decodes the bytes, or is empty if they are binary. */
    public static Optional<TextFile> decode(byte[] bytes) {
        if (isPlainlyBinary(bytes)) {
            return Optional.empty();
        }
        Encoding encoding = encodingOf(bytes);
        return Optional.of(new TextFile(encoding, encoding.decode(bytes))).filter(file -> !file.isBinary());
    }

    /** Whether the first bytes show that the file is binary in any charset. This is far quicker than guessing one. */
    public static boolean isPlainlyBinary(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, BINARY_TEST_CHARS), ISO_8859_1);
        return hasManyControls(start) && WIDE_MARKS.stream().noneMatch(start::startsWith);
    }

    private static Encoding encodingOf(byte[] bytes) {
        String utf8 = new String(bytes, UTF_8);
        // The library misreads some valid UTF-8 files, so it gets only those with more bad characters than good.
        if (utf8.indexOf('\uFFFD') < 0
                || utf8.chars().map(c -> c == '\uFFFD' ? -1 : c < 0x80 ? 0 : 1).sum() >= 0
                || Encoding.DEFAULT.fits(bytes)) {
            return utf8.startsWith("\uFEFF") ? new Encoding(UTF_8, Source.BYTE_ORDER_MARK) : Encoding.DEFAULT;
        }
        return DeclaredCharset.in(utf8)
                .map(charset -> new Encoding(charset, Source.DECLARATION))
                .filter(declared -> declared.fits(bytes))
                .orElseGet(() -> detect(bytes));
    }

    private static Encoding detect(byte[] bytes) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes);
        detector.dataEnd();
        String name = Optional.ofNullable(detector.getDetectedCharset())
                .filter(found -> Charset.isSupported(found) && !GREEK_OR_HEBREW.contains(found))
                .orElse("windows-1252");
        return new Encoding(Charset.forName(name), name.matches("UTF-\\d+.E") ? Source.BYTE_ORDER_MARK : Source.GUESS);
    }

    private boolean isBinary() {
        String start = rawText.substring(0, Math.min(rawText.length(), BINARY_TEST_CHARS));
        return hasManyControls(start) || (encoding.source() == Source.GUESS && start.indexOf(0) >= 0);
    }

    private static boolean hasManyControls(String text) {
        int controls = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            controls += c < ' ' && (c < '\t' || c > '\r') && c != 0x1b ? 1 : 0;
        }
        return controls > 1 && controls * CHARS_PER_CONTROL > text.length();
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
