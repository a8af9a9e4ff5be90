package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Folders;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Converts between paths and their names. Under {@code LANG=C} the JDK refuses or garbles non-ASCII names, but it keeps
 * the bytes of a percent-encoded URI, so such names go that way.
 */
public final class FileNames {
    private static final boolean UTF_8_LOCALE = "UTF-8".equalsIgnoreCase(System.getProperty("sun.jnu.encoding"));

    /** Windows reads a separator, a drive or a stream into these, drops their last character, or opens a device. */
    private static final Pattern SPECIAL_ON_WINDOWS = Pattern.compile(
            "[\\\\:]|[. ]\\z|^(con(in\\$|out\\$)?|prn|aux|nul|(com|lpt)[1-9\u00B9\u00B2\u00B3]) *(\\.|\\z)",
            Pattern.CASE_INSENSITIVE);

    /** HFS+ ignores some of these in a name. */
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private FileNames() {}

    /** Like {@link Path#resolve(String)} on an absolute base, in any locale. */
    public static Path resolve(Path base, String name) {
        if (isUnicode(base) || isAscii(name)) {
            return base.resolve(name);
        }
        if (name.indexOf(0) >= 0) {
            throw new InvalidPathException(name, "Nul character not allowed");
        }
        StringBuilder uri = new StringBuilder(name.startsWith("/") ? "file://" : withSlash(base.toUri() + ""));
        for (byte b : name.getBytes(UTF_8)) {
            uri.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        return Path.of(URI.create(uri.toString()));
    }

    /** Like {@link Path#toString()} on an absolute path, in any locale. */
    public static String text(Path path) {
        if (isUnicode(path)) {
            return path.toString();
        }
        String text = path.toUri().getPath();
        return text.length() > 1 && text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }

    /** The name of {@code path} below {@code root}, with {@code /} between segments; empty for the root itself. */
    public static String relative(Path root, Path path) {
        if (isUnicode(path)) {
            return withSlashes(root.relativize(path));
        }
        return root.equals(path)
                ? ""
                : text(path).substring(withSlash(text(root)).length());
    }

    /** What the absolute name of everything in a folder starts with: its own, with {@code /} between and after segments. */
    public static String prefix(Path folder) {
        return withSlash(isUnicode(folder) ? withSlashes(folder) : text(folder));
    }

    /** Whether one segment of a path means a file of that very name, on this folder's file system. */
    static boolean isOrdinary(Path folder, String name) {
        return !Folders.isWindows(folder.getFileSystem())
                || !SPECIAL_ON_WINDOWS.matcher(name).find();
    }

    /**
     * One lower-case text for all the spellings that macOS or Windows may take for the same name. They differ in letter
     * case, in how accents are composed, or in invisible characters.
     */
    public static String fold(String name) {
        if (isAscii(name)) {
            return name.toLowerCase(Locale.ROOT);
        }
        String visible = Normalizer.normalize(INVISIBLE.matcher(name).replaceAll(""), Normalizer.Form.NFD);
        // By way of upper case, a long s becomes an s and a ligature its letters. A Greek sigma has two small forms.
        String lower = visible.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return Normalizer.normalize(lower.replace('ς', 'σ'), Normalizer.Form.NFC);
    }

    private static boolean isAscii(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean isUnicode(Path path) {
        return UTF_8_LOCALE || Folders.isWindows(path.getFileSystem());
    }

    private static String withSlashes(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private static String withSlash(String folder) {
        return folder.endsWith("/") ? folder : folder + "/";
    }
}
