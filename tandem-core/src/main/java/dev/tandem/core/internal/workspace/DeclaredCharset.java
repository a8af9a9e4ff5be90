package dev.tandem.core.internal.workspace;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The charset that a text declares for itself, and in which its compiler or parser will therefore read it. */
public final class DeclaredCharset {
    private static final int HEADER_CHARS = 1024;

    /** A script's or Emacs's comment on the first two lines, an XML declaration, a CSS rule, or an HTML or JSP page's own tag. */
    private static final Pattern DECLARATION = Pattern.compile(
            "(?:\\A(?:.*\\R)??(?:\\h*#|.*?-\\*-).*?coding[:=]"
                    + "|\\A<\\?xml[^>]*encoding\\s*="
                    + "|\\A@charset"
                    + "|\\A\\s*(?=<)(?s:.*?)<(?:meta|%@)[^>]*(?:charset|pageEncoding)\\s*=)"
                    + "\\s*[\"']?(\\p{Alnum}[\\w.-]*)",
            Pattern.CASE_INSENSITIVE);

    /** Python's and Ruby's files, and scripts with no extension. */
    private static final Pattern OBEYS_COMMENT =
            Pattern.compile("(?i)(.*/)?([^.]*|.*\\.(py[iwx]?|rb|rake|ru|gemspec))");

    private DeclaredCharset() {}

    /** As {@link #in(String)}, but a {@code #} comment is only a remark to the programs that read any other file. */
    public static Optional<Charset> in(String path, String text) {
        return text.stripLeading().startsWith("#")
                        && !OBEYS_COMMENT.matcher(path).matches()
                ? Optional.empty()
                : in(text);
    }

    /** Empty unless Java knows the charset, and it spells ASCII as ASCII, as the declaration itself was spelt. */
    public static Optional<Charset> in(String text) {
        Matcher declaration = DECLARATION.matcher(text).region(0, Math.min(text.length(), HEADER_CHARS));
        if (!declaration.lookingAt()) {
            return Optional.empty();
        }
        // Python spells Java's latin1 as latin-1, and Emacs appends the kind of line end.
        String name = declaration.group(1).toLowerCase(Locale.ROOT).replaceFirst("-(unix|dos|mac)$", "");
        return Stream.of(name, name.replace('_', '-'), name.replaceAll("[-_]", ""))
                .filter(Charset::isSupported)
                .map(Charset::forName)
                .findFirst()
                .filter(charset -> charset.canEncode() && new String(new byte[] {'\n', 'a'}, charset).equals("\na"));
    }
}
