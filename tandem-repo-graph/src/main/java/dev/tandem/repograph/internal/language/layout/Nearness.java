package dev.tandem.repograph.internal.language.layout;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** How close one path is to another: nearer if they share more folders, and then if it has fewer of its own. */
public record Nearness(int sharedFolders, int folders) implements Comparable<Nearness> {
    private static final int NEIGHBOURS = 32;

    public static Nearness of(String from, String path) {
        int shared = 0;
        int folders = 0;
        boolean same = true;
        for (int i = 0; i < path.length(); i++) {
            same = same && i < from.length() && from.charAt(i) == path.charAt(i);
            if (path.charAt(i) == '/') {
                folders++;
                shared += same ? 1 : 0;
            }
        }
        return new Nearness(shared, folders);
    }

    /**
     * A bounded part of a list that is in the order of its files. Files are numbered by path, so those that share the
     * most folders with the given one are in it.
     */
    public static <T> List<T> around(List<T> items, ToIntFunction<T> fileOf, int file) {
        return around(items, fileOf, file, NEIGHBOURS);
    }

    /** At most so many on either side of where the file would be. */
    public static <T> List<T> around(List<T> items, ToIntFunction<T> fileOf, int file, int neighbours) {
        return window(items, item -> fileOf.applyAsInt(item) < file, neighbours);
    }

    /** The same for a list in the order of its paths, around a path that need not be a file's. */
    public static <T> List<T> around(List<T> items, Function<T, String> pathOf, String path) {
        return window(items, item -> pathOf.apply(item).compareTo(path) < 0, NEIGHBOURS);
    }

    /** The items that have the highest score, in their order. */
    public static <T> List<T> nearest(List<T> items, ToIntFunction<T> score) {
        int best = items.stream().mapToInt(score).max().orElse(0);
        return items.stream().filter(item -> score.applyAsInt(item) == best).toList();
    }

    private static <T> List<T> window(List<T> items, Predicate<T> isBefore, int neighbours) {
        int low = 0;
        int high = items.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBefore.test(items.get(middle))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return items.subList(Math.max(0, low - neighbours), Math.min(items.size(), low + neighbours));
    }

    @Override
    public int compareTo(Nearness other) {
        return sharedFolders != other.sharedFolders
                ? Integer.compare(other.sharedFolders, sharedFolders)
                : Integer.compare(folders, other.folders);
    }
}
