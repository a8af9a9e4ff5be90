package dev.tandem.repograph.internal.history;

import dev.tandem.repograph.internal.index.PathIndex;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds where the files of old commits are now, by their names alone: git would have to read contents to tell. */
final class MovedFiles {
    /** A name that more files than this have says nothing of where one of them went. */
    private static final int MAX_NAMESAKES = 64;

    private final PathIndex paths;
    private final Map<String, Integer> known = new HashMap<>();

    MovedFiles(PathIndex paths) {
        this.paths = paths;
    }

    /** The file at the path; or else the likeliest of the same name; or {@link Sources#NO_FILE}. */
    int of(String path) {
        return known.computeIfAbsent(path, this::find);
    }

    private int find(String path) {
        int file = paths.file(path);
        if (file != Sources.NO_FILE) {
            return file;
        }
        Comparator<Integer> likeliestFirst = Comparator.<Integer>comparingInt(
                        each -> -sharedEnd(RepoPaths.parent(path), RepoPaths.parent(paths.path(each))))
                .thenComparingInt(each -> RepoPaths.distance(path, paths.path(each)));
        List<Integer> best = Arrays.stream(withRarestTerm(RepoPaths.subject(path)))
                .filter(each -> mayBecome(path, paths.path(each)))
                .boxed()
                .sorted(likeliestFirst)
                .limit(2)
                .toList();
        boolean isClear =
                best.size() == 1 || (best.size() == 2 && likeliestFirst.compare(best.get(0), best.get(1)) < 0);
        return isClear ? best.get(0) : Sources.NO_FILE;
    }

    private int[] withRarestTerm(String name) {
        return Arrays.stream(Terms.of(name))
                .mapToObj(paths::withNameTerm)
                .filter(files -> files.size() > 0 && files.size() <= MAX_NAMESAKES)
                .min(Comparator.comparingInt(IntList::size))
                .map(IntList::toArray)
                .orElse(new int[0]);
    }

    /** A file may move or change its case, or else stay and change its extension. */
    private static boolean mayBecome(String old, String present) {
        return RepoPaths.name(old).equalsIgnoreCase(RepoPaths.name(present))
                || (RepoPaths.stem(old).equals(RepoPaths.stem(present))
                        && RepoPaths.parent(old).equals(RepoPaths.parent(present)));
    }

    private static int sharedEnd(String one, String other) {
        int length = 0;
        while (length < Math.min(one.length(), other.length())
                && one.charAt(one.length() - 1 - length) == other.charAt(other.length() - 1 - length)) {
            length++;
        }
        return length;
    }
}
