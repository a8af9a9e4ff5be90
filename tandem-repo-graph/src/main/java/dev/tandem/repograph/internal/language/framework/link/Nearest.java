package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Chooses among the files that have a name, as a program's own module hides those of other programs. */
final class Nearest {
    private Nearest() {}

    /** Those that share the most folders with the user. A test's files hide none from the program itself. */
    static List<Target> to(int user, List<Target> candidates, Sources sources) {
        if (candidates.size() < 2) {
            return candidates;
        }
        // Where a project keeps one schema for each database, each means its own tables.
        if (sources.language(user).equals(DataFormats.SQL)
                && candidates.stream().anyMatch(target -> target.file() == user)) {
            return candidates.stream().filter(target -> target.file() == user).toList();
        }
        List<String> folders = moduleOf(sources.path(user));
        ToIntFunction<Target> shared = target -> {
            List<String> other = moduleOf(sources.path(target.file()));
            return (int) IntStream.range(0, Math.min(folders.size(), other.size()))
                    .takeWhile(at -> folders.get(at).equals(other.get(at)))
                    .count();
        };
        List<Target> visible = candidates.stream()
                .filter(target -> isTesting(user, sources) || !isTesting(target.file(), sources))
                .toList();
        int most = (visible.isEmpty() ? candidates : visible)
                .stream().mapToInt(shared).max().orElse(0);
        return candidates.stream()
                .filter(target -> shared.applyAsInt(target) >= most)
                .toList();
    }

    /** Everything below one {@code src} folder is equally near. */
    private static List<String> moduleOf(String path) {
        return Arrays.stream(RepoPaths.parent(path).split("/", -1))
                .takeWhile(folder -> !folder.equals("src"))
                .toList();
    }

    private static boolean isTesting(int file, Sources sources) {
        return FileRole.of(sources.path(file), true).isTesting();
    }
}
