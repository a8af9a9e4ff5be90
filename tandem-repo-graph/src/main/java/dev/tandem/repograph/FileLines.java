package dev.tandem.repograph;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines of a file, counted from 1, both ends included. */
public final class FileLines {
    private static final Pattern RANGES = Pattern.compile("[\\d\\s,-]+");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private final String path;
    private final int first;
    private final int last;

    private FileLines(String path, int first, int last) {
        this.path = path;
        this.first = first;
        this.last = last;
    }

    public static FileLines of(String path, int first, int last) {
        if (path.isBlank() || first < 1 || last < first) {
            throw new IllegalArgumentException(
                    "Lines need a path, and a range that starts at 1 or later and does not run backwards: %s:%s-%s"
                            .formatted(path, first, last));
        }
        return new FileLines(path, first, last);
    }

    /** Reads lines as a bundle names them, such as {@code src/a.py:10-24,52}. A path alone stands for all of its file. */
    public static List<FileLines> parse(String written) {
        int colon = written.lastIndexOf(':');
        if (colon < 0 || !RANGES.matcher(written.substring(colon + 1)).matches()) {
            return List.of(FileLines.of(written, 1, Integer.MAX_VALUE));
        }
        return Arrays.stream(written.substring(colon + 1).split(",", -1))
                .map(range -> parse(written.substring(0, colon), range.strip()))
                .toList();
    }

    private static FileLines parse(String path, String range) {
        Matcher ends = RANGE.matcher(range);
        if (!ends.matches()) {
            throw new IllegalArgumentException(
                    "\"%s\" is no range of lines in %s; write it as 10-24".formatted(range, path));
        }
        int first = Integer.parseInt(ends.group(1));
        return FileLines.of(path, first, ends.group(2) == null ? first : Integer.parseInt(ends.group(2)));
    }

    public String path() {
        return path;
    }

    public int first() {
        return first;
    }

    public int last() {
        return last;
    }

    public boolean holds(int line) {
        return first <= line && line <= last;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileLines lines
                && path.equals(lines.path)
                && first == lines.first
                && last == lines.last;
    }

    @Override
    public int hashCode() {
        return Objects.hash(path, first, last);
    }

    /** In the form that {@link #parse} reads. */
    @Override
    public String toString() {
        return last == Integer.MAX_VALUE && first == 1 ? path : path + ":" + first + "-" + last;
    }
}
