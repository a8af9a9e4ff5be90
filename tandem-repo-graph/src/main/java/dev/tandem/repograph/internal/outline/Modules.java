package dev.tandem.repograph.internal.outline;

import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.result.FoundEntry;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Divides a folder's files among its build modules, or among its subfolders if it has fewer than two modules. */
final class Modules {
    private static final Pattern BUILD_FILE = Pattern.compile(
            "pom\\.xml|build\\.(gradle(\\.kts)?|sbt)|package\\.json|go\\.mod|Cargo\\.toml|pyproject\\.toml|setup\\.py|composer\\.json|.*\\.(csproj|gemspec)");

    /** A subfolder is divided further if it holds more than this share of the code. */
    private static final double LARGE_SHARE = 0.4;

    private final Snapshot snapshot;
    private final String folder;
    private final int[] files;
    private final BitSet code;

    /** The name of each module's build file. */
    private final Map<String, String> buildFiles = new HashMap<>();

    Modules(Snapshot snapshot, String folder, int[] files, BitSet code) {
        this.snapshot = snapshot;
        this.folder = folder;
        this.files = files;
        this.code = code;
        for (int file : files) {
            String name = RepoPaths.name(snapshot.path(file));
            boolean isOurs =
                    Set.of(FileRole.CONFIG, FileRole.SOURCE, FileRole.OTHER).contains(snapshot.role(file));
            if (isOurs && BUILD_FILE.matcher(name).matches()) {
                buildFiles.putIfAbsent(snapshot.folder(file), name);
            }
        }
    }

    /** Those with the most code first. */
    List<OutlineEntry> entries() {
        Map<String, List<Integer>> groups = new TreeMap<>();
        boolean byBuild = buildFiles.keySet().stream()
                        .filter(module -> !module.equals(folder))
                        .count()
                > 1;
        Deque<Map.Entry<String, List<Integer>>> open = new ArrayDeque<>(
                List.of(Map.entry(folder, Arrays.stream(files).boxed().toList())));
        while (!open.isEmpty()) {
            Map.Entry<String, List<Integer>> parent = open.remove();
            parent.getValue().stream()
                    .collect(Collectors.groupingBy(file -> groupOf(file, parent.getKey(), byBuild)))
                    .forEach((group, members) -> {
                        boolean isWhole = group.equals(parent.getKey()) || (byBuild && buildFiles.containsKey(group));
                        if (!isWhole && codeIn(members) > LARGE_SHARE * code.cardinality()) {
                            open.add(Map.entry(group, members));
                        } else {
                            groups.put(group, members);
                        }
                    });
        }
        return groups.entrySet().stream()
                .sorted(Comparator.<Map.Entry<String, List<Integer>>>comparingLong(group -> -codeIn(group.getValue()))
                        .thenComparingInt(group -> -group.getValue().size()))
                .<OutlineEntry>map(group -> new FoundEntry(
                        OutlineEntry.Kind.MODULE,
                        group.getKey(),
                        0,
                        0,
                        0,
                        describe(group.getKey(), group.getValue()),
                        group.getValue().size()))
                .toList();
    }

    /** The file's module below the parent, or else the parent's subfolder that holds it, or else the parent. */
    private String groupOf(int file, String parent, boolean byBuild) {
        String group = parent;
        for (String above = snapshot.folder(file); !above.equals(parent); above = RepoPaths.parent(above)) {
            if (byBuild && buildFiles.containsKey(above)) {
                return above;
            }
            group = above;
        }
        return group;
    }

    private long codeIn(List<Integer> members) {
        return members.stream().filter(code::get).count();
    }

    /** Such as "pom.xml, mostly .java". */
    private String describe(String group, List<Integer> members) {
        boolean hasCode = codeIn(members) > 0;
        String commonest = members.stream()
                .filter(file -> !hasCode || code.get(file))
                .map(snapshot::path)
                .collect(Collectors.groupingBy(
                        path -> RepoPaths.extension(path).isEmpty() ? RepoPaths.name(path) : RepoPaths.extension(path),
                        TreeMap::new,
                        Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .filter(most -> hasCode || 2 * most.getValue() > members.size())
                .map(most -> "mostly " + most.getKey())
                .orElse("mixed");
        boolean isTests = 2
                                * members.stream()
                                        .filter(file -> snapshot.role(file).isTesting())
                                        .count()
                        > members.size()
                && !hasCode;
        return (buildFiles.containsKey(group) ? buildFiles.get(group) + ", " : "")
                + (isTests ? "tests, " : "")
                + commonest;
    }
}
