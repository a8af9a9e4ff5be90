package dev.tandem.repograph.internal.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Paths relative to the repository's root, which is the empty path. A folder's path has no trailing slash. */
public final class RepoPaths {
    /** Files that stand for their folder. */
    private static final Set<String> ENTRY_POINTS = Set.of("__init__", "index", "mod", "lib");

    private RepoPaths() {}

    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static String child(String folder, String name) {
        return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
    }

    public static boolean contains(String folder, String path) {
        return folder.isEmpty() || (path.startsWith(folder) && path.startsWith("/", folder.length()));
    }

    /** The part of a path below a folder that contains it. */
    public static String below(String folder, String path) {
        return folder.isEmpty() ? path : path.substring(folder.length() + 1);
    }

    /** The folder and all those above it, nearest first. */
    public static List<String> upwards(String folder) {
        List<String> folders = new ArrayList<>();
        for (String at = folder; !at.isEmpty(); at = parent(at)) {
            folders.add(at);
        }
        folders.add("");
        return folders;
    }

    /**
     * Follows a relative path, written with either slash, from a folder. Empty if the path is absolute or
     * leaves the repository.
     */
    public static Optional<String> resolve(String folder, String relative) {
        return relative.startsWith("/") ? Optional.empty() : normalize(child(folder, relative.replace('\\', '/')));
    }

    /** The path without dots or needless slashes. Empty if it leaves the repository. */
    public static Optional<String> normalize(String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                if (segments.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return Optional.of(String.join("/", segments));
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
        return isEntryPoint(path) && path.contains("/") ? name(parent(path)) : stem(path);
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
