package dev.tandem.core.run.internal.recap;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.util.List;
import java.util.TreeMap;

/** Shorter ways to write a list of relative paths. A folder's path ends in a slash, and the root's is {@code ./}. */
final class PathLists {
    private static final String ROOT = "./";

    private PathLists() {}

    /** At most {@code max} folders that hold all the paths, and that are as deep as that allows. */
    static List<String> folders(List<String> paths, int max) {
        int deepest = paths.stream().mapToInt(PathLists::depth).max().orElse(0);
        for (int depth = deepest; ; depth--) {
            int limit = depth;
            List<String> folders = paths.stream()
                    .map(path -> folder(path, limit))
                    .distinct()
                    .sorted()
                    .toList();
            if (folders.size() <= max || depth == 0) {
                return folders;
            }
        }
    }

    /** One line for each folder, with the names in it. */
    static List<String> byFolder(List<String> files) {
        return files.stream()
                .collect(groupingBy(
                        file -> folder(file, Integer.MAX_VALUE),
                        TreeMap::new,
                        mapping(file -> file.substring(file.lastIndexOf('/') + 1), joining(", "))))
                .entrySet()
                .stream()
                .map(folder -> folder.getKey() + ": " + folder.getValue())
                .toList();
    }

    private static int depth(String path) {
        return (int) path.chars().filter(c -> c == '/').count();
    }

    private static String folder(String path, int maxDepth) {
        int end = 0;
        for (int depth = 0; depth < maxDepth && path.indexOf('/', end) >= 0; depth++) {
            end = path.indexOf('/', end) + 1;
        }
        return end == 0 ? ROOT : path.substring(0, end);
    }
}
