package dev.tandem.repograph.internal.language.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Arithmetic on paths relative to the repository's root, which is the empty path. */
public final class RepoPaths {
    private RepoPaths() {}

    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static String child(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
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
     * Follows a relative path, written with either slash, from a folder that may end in one. Empty if the path is absolute or
     * leaves the repository.
     */
    public static Optional<String> resolve(String folder, String relative) {
        if (relative.startsWith("/")) {
            return Optional.empty();
        }
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : child(folder, relative.replace('\\', '/')).split("/", -1)) {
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
}
