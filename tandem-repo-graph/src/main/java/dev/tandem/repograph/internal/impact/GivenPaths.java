package dev.tandem.repograph.internal.impact;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.history.Diff;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Works out what a caller meant by changed paths that are not indexed: deleted files, bare names, or mistakes. */
record GivenPaths(Workspace workspace, Snapshot snapshot, Scope scope, Gaps gaps) {
    /** {@code oldContents} gains what the deleted files held in the base commit. */
    List<FileChange> resolve(List<FileChange> given, Supplier<Optional<Diff>> base, Map<String, byte[]> oldContents) {
        List<String> absent = given.stream()
                .map(FileChange::path)
                .filter(path -> !snapshot.paths().hasFileAtOrBelow(path)
                        && workspace.stat(path).isEmpty())
                .distinct()
                .limit(ImpactAssessment.MAX_OLD_FILES)
                .toList();
        Optional<Diff> diff = absent.isEmpty() ? Optional.empty() : base.get();
        List<String> deleted = diff.map(found -> found.filesAt(absent)).orElse(List.of());
        diff.ifPresent(found -> oldContents.putAll(found.before(Stream.concat(absent.stream(), deleted.stream())
                .distinct()
                .limit(ImpactAssessment.MAX_OLD_FILES)
                .toList())));
        List<FileChange> changes = new ArrayList<>();
        List<String> unexplained = new ArrayList<>();
        for (FileChange change : given) {
            String path = change.path();
            List<String> below =
                    deleted.stream().filter(file -> file.startsWith(path + "/")).toList();
            if (!below.isEmpty()) {
                below.forEach(file -> changes.add(FileChange.whole(file)));
            } else if (deleted.contains(path) || oldContents.containsKey(path)) {
                changes.add(change);
            } else {
                FileChange meant = absent.contains(path) ? withWholePath(change) : change;
                changes.add(meant);
                unexplained.add(meant.path());
            }
        }
        gaps.notIndexed(unexplained.stream().filter(scope::covers).distinct().toList());
        return changes;
    }

    /** Takes the end of a path, such as a file's bare name, for the one file that has it. */
    private FileChange withWholePath(FileChange written) {
        List<String> fitting = Arrays.stream(snapshot.filesEndingIn(written.path()))
                .mapToObj(snapshot::path)
                .filter(scope::covers)
                .toList();
        if (fitting.size() != 1) {
            return written;
        }
        gaps.add("There is no %s, so %s was taken for it.".formatted(written.path(), fitting.get(0)));
        return new FileChange(fitting.get(0), written.lines());
    }
}
