package dev.tandem.repograph.internal.index;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.FolderRoles;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.InvertedIndex;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** All that follows from the paths of the searchable files. Snapshots share one while no file comes or goes. */
public final class PathIndex {
    private static final IntList NONE = new IntList();

    private final String[] paths;
    private final FileRole[] roles;
    private final Map<String, Integer> byPath;
    private final Map<String, IntList> byName;
    private final Lazy<InvertedIndex> nameTerms = new Lazy<>(() -> termsOf(RepoPaths::subject));
    private final Lazy<InvertedIndex> folderTerms = new Lazy<>(() -> termsOf(RepoPaths::parent));

    PathIndex(String[] sortedPaths, IntPredicate isCode) {
        paths = sortedPaths;
        roles = new FileRole[paths.length];
        byPath = new HashMap<>(2 * paths.length);
        byName = new HashMap<>(paths.length);
        Map<String, FolderRoles> folders = new HashMap<>();
        for (int file = 0; file < paths.length; file++) {
            String path = paths[file];
            String name = RepoPaths.name(path);
            roles[file] = folders.computeIfAbsent(path.substring(0, path.length() - name.length()), FolderRoles::new)
                    .roleOf(name, isCode.test(file));
            byPath.put(path, file);
            byName.computeIfAbsent(name, any -> new IntList()).add(file);
        }
    }

    private InvertedIndex termsOf(UnaryOperator<String> partOfPath) {
        InvertedIndex index = new InvertedIndex();
        Map<String, int[]> known = new HashMap<>();
        for (int file = 0; file < paths.length; file++) {
            index.add(file, known.computeIfAbsent(partOfPath.apply(paths[file]), Terms::of));
        }
        return index;
    }

    boolean hasPaths(String[] sortedPaths) {
        return Arrays.equals(paths, sortedPaths);
    }

    public List<String> all() {
        return List.of(paths);
    }

    public int size() {
        return paths.length;
    }

    public String path(int file) {
        return paths[file];
    }

    public int file(String path) {
        return byPath.getOrDefault(path, Sources.NO_FILE);
    }

    FileRole role(int file) {
        return roles[file];
    }

    public int[] named(String fileName) {
        return byName.getOrDefault(fileName, NONE).toArray();
    }

    /** The root is the empty path, and always counts. */
    public boolean hasFileAtOrBelow(String path) {
        return path.isEmpty()
                || byPath.containsKey(path)
                || firstFrom(path + "/") < firstFrom(path + "/" + Character.MAX_VALUE);
    }

    public int[] under(String prefix) {
        return IntStream.range(firstFrom(prefix), firstFrom(prefix + Character.MAX_VALUE))
                .toArray();
    }

    /** The files in the folder itself, not in those below it. The root is the empty path. */
    public int[] directlyIn(String folder) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        IntList files = new IntList();
        int end = firstFrom(prefix + Character.MAX_VALUE);
        for (int file = firstFrom(prefix); file < end; ) {
            int slash = paths[file].indexOf('/', prefix.length());
            if (slash < 0) {
                files.add(file++);
            } else {
                file = Math.max(file + 1, firstFrom(paths[file].substring(0, slash + 1) + Character.MAX_VALUE));
            }
        }
        return files.toArray();
    }

    /** The files whose {@linkplain RepoPaths#subject subject} holds the term. */
    public IntList withNameTerm(int term) {
        return nameTerms.get().holders(term);
    }

    /** The files in whose folders' names the term stands. */
    public IntList withFolderTerm(int term) {
        return folderTerms.get().holders(term);
    }

    private int firstFrom(String path) {
        int found = Arrays.binarySearch(paths, path);
        return found >= 0 ? found : -found - 1;
    }
}
