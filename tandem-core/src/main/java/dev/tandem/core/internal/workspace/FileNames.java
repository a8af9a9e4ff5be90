package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between paths and their names. Under {@code LANG=C} the JDK refuses or garbles non-ASCII names, but it keeps
 * the bytes of a percent-encoded URI, so such names go that way.
 */
public final class FileNames {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final boolean UNICODE = WINDOWS || "UTF-8".equalsIgnoreCase(System.getProperty("sun.jnu.encoding"));

    private FileNames() {}

    /** Like {@link Path#resolve(String)} on an absolute base, in any locale. */
    public static Path resolve(Path base, String name) {
        if (UNICODE || name.chars().allMatch(c -> c < 0x80)) {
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
        if (UNICODE) {
            return path.toString();
        }
        String text = path.toUri().getPath();
        return text.length() > 1 && text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }

    /** The name of {@code path} below {@code root}, with {@code /} between segments; empty for the root itself. */
    public static String relative(Path root, Path path) {
        if (UNICODE) {
            return root.relativize(path).toString().replace(File.separatorChar, '/');
        }
        return root.equals(path)
                ? ""
                : text(path).substring(withSlash(text(root)).length());
    }

    /** What the absolute name of everything in a folder starts with: its own, with {@code /} between and after segments. */
    public static String prefix(Path folder) {
        return withSlash(text(folder).replace(File.separatorChar, '/'));
    }

    private static String withSlash(String folder) {
        return folder.endsWith("/") ? folder : folder + "/";
    }
}
