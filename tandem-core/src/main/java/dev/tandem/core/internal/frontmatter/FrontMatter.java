package dev.tandem.core.internal.frontmatter;

import dev.tandem.core.internal.workspace.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A Markdown file that may open with YAML between two {@code ---} lines, read as people really write it. Keys match
 * whatever their letter case, hyphens and underscores.
 */
public final class FrontMatter {
    public static final int MAX_BYTES = 1 << 20;
    private static final int MAX_HEADER_CHARS = 64 << 10;

    /** A word processor turns three hyphens into a dash, with or without one left over. */
    private static final Pattern OPENING = Pattern.compile("\\h*(-{3,}+|-{0,2}[–—][-–—]*+)\\h*(#.*)?");

    private static final Pattern KEY_AFTER_OPENING =
            Pattern.compile("\\h*+(-{3,}+|-{0,2}[–—][-–—]*+)[\\h{\"']*+(\\\\n)?\\p{L}[\\w-]*+[\"']?\\h*+[:：]");

    private static final Pattern CLOSING = Pattern.compile("(-{3,}+|-{0,2}[–—][-–—]*+)\\h*");

    /** YAML counts these as line ends, so lines must too, or a field's number would name another line. */
    private static final Pattern UNICODE_LINE_END = Pattern.compile("[\\x{85}\\x{2028}\\x{2029}]");

    private static final Pattern SEPARATOR = Pattern.compile("[-_\\s]");

    private final List<String> lines;
    private final int bodyStart;
    private final Header header;

    /** Something odd that did not stop the file from being read. */
    public record Warning(int line, String message) {}

    private FrontMatter(List<String> lines, int bodyStart, Header header) {
        this.lines = lines;
        this.bodyStart = bodyStart;
        this.header = header;
    }

    /** Reads a file in any common encoding. See {@link #parse} for {@code knownKeys}. */
    public static FrontMatter read(Path file, Set<String> knownKeys) throws FrontMatterException {
        return parse(text(file), knownKeys);
    }

    public static String text(Path file) throws FrontMatterException {
        if (!Files.isRegularFile(file)) {
            throw new FrontMatterException(1, Files.exists(file) ? "it is not a regular file" : "it does not exist");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return text(in);
        } catch (IOException e) {
            throw new FrontMatterException(1, "it cannot be read: " + e);
        }
    }

    public static String text(InputStream in) throws IOException, FrontMatterException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw tooLarge();
        }
        return TextFile.decode(bytes)
                .orElseThrow(() -> new FrontMatterException(1, "it is not a text file"))
                .text();
    }

    private static FrontMatterException tooLarge() {
        return new FrontMatterException(1, "it is larger than the limit of 1 MiB");
    }

    /**
     * Reads a text. Front matter that is not valid YAML is split where a line starts with one of {@code knownKeys}, and
     * each piece is read by itself.
     */
    public static FrontMatter parse(String text, Set<String> knownKeys) throws FrontMatterException {
        if (text.length() > MAX_BYTES) {
            throw tooLarge();
        }
        List<String> lines = UNICODE_LINE_END
                .matcher(text)
                .replaceAll("\n")
                .replaceFirst("^[\uFEFF\u200B]+", "")
                .lines()
                .toList();
        int opening = 0;
        while (opening < lines.size() && lines.get(opening).matches("\\h*")) {
            opening++;
        }
        if (opening < lines.size()
                && KEY_AFTER_OPENING.matcher(lines.get(opening)).lookingAt()) {
            throw new FrontMatterException(
                    opening + 1,
                    "the front matter has lost its line breaks; put each --- and each key on its own line");
        }
        if (opening == lines.size() || !OPENING.matcher(lines.get(opening)).matches()) {
            return new FrontMatter(lines, 0, Header.EMPTY);
        }
        int closing = closing(lines, opening);
        List<String> yaml = lines.subList(opening + 1, closing);
        if (yaml.stream().mapToInt(line -> line.length() + 1).sum() > MAX_HEADER_CHARS) {
            throw new FrontMatterException(opening + 1, "the front matter is larger than the limit of 64 KiB");
        }
        return new FrontMatter(lines, closing + 1, Header.parse(yaml, opening + 2, knownKeys));
    }

    private static int closing(List<String> lines, int opening) throws FrontMatterException {
        String indent = lines.get(opening).replaceFirst("[-–—].*", "");
        for (int i = opening + 1; i < lines.size(); i++) {
            String line = lines.get(i);
            if (CLOSING.matcher(line.startsWith(indent) ? line.substring(indent.length()) : line)
                    .matches()) {
                return i;
            }
        }
        throw new FrontMatterException(opening + 1, "the front matter is never closed; end it with a line of ---");
    }

    /** A key without its letter case and separators. */
    public static String fold(String key) {
        return SEPARATOR.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** The whole file, line by line. */
    public List<String> lines() {
        return lines;
    }

    /** How many lines come before the body: 0 if there is no front matter. */
    public int bodyStart() {
        return bodyStart;
    }

    /** What follows the front matter, with LF line ends and no white space around it. */
    public String body() {
        return String.join("\n", lines.subList(bodyStart, lines.size())).strip();
    }

    public List<Field> fields() {
        return header.fields();
    }

    /** The lines from a field's key up to the next key or the closing fence. */
    public List<String> linesOf(Field field) {
        int end = fields().stream()
                .mapToInt(Field::line)
                .filter(line -> line > field.line())
                .min()
                .orElse(bodyStart);
        return lines.subList(field.line() - 1, end - 1);
    }

    public Optional<Field> get(String key) {
        String folded = fold(key);
        return fields().stream()
                .filter(field -> fold(field.key()).equals(folded))
                .findFirst();
    }

    public List<Warning> warnings() {
        return header.warnings();
    }
}
