package dev.tandem.repograph.internal.index;

import java.util.Set;

/** The parts of a relative path. */
public final class PathNames {
    /** Files that stand for their folder. */
    private static final Set<String> ENTRY_POINTS = Set.of("__init__", "index", "mod", "lib");

    private PathNames() {}

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Empty at the root. */
    public static String folder(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The name without its last extension. */
    public static String stem(String path) {
        String name = name(path);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    public static String extension(String path) {
        return name(path).substring(stem(path).length());
    }

    public static boolean isEntryPoint(String path) {
        return ENTRY_POINTS.contains(stem(path));
    }

    /** What people call the file: its stem, or its folder's name if it is that folder's entry point. */
    public static String subject(String path) {
        return isEntryPoint(path) && path.contains("/") ? name(folder(path)) : stem(path);
    }

    /** How many folders lie on the way from one file to the other. */
    public static int distance(String one, String other) {
        int shared = 0;
        for (int i = 0; i < Math.min(one.length(), other.length()) && one.charAt(i) == other.charAt(i); i++) {
            shared = one.charAt(i) == '/' ? i + 1 : shared;
        }
        return slashes(one, shared) + slashes(other, shared);
    }

    public static int depth(String path) {
        return slashes(path, 0);
    }

    private static int slashes(String path, int from) {
        int slashes = 0;
        for (int at = path.indexOf('/', from); at >= 0; at = path.indexOf('/', at + 1)) {
            slashes++;
        }
        return slashes;
    }
}
