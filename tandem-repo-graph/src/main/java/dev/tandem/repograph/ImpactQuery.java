package dev.tandem.repograph;

import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.history.LineRange;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change whose impact or tests are wanted. Unless it is set, the limit of each list is 20, or 100 for changes since a commit. */
public final class ImpactQuery extends Query<ImpactQuery> {
    List<FileChange> changes;
    final @Nullable String since;

    private ImpactQuery(List<FileChange> changes, @Nullable String since) {
        super(since == null ? 20 : 100);
        this.changes = changes;
        this.since = since;
    }

    /** A change to the whole of these files or folders, which may have been deleted. */
    public static ImpactQuery of(String... changedFiles) {
        return of(Arrays.asList(changedFiles));
    }

    /** A change to the whole of these files or folders, which may have been deleted. */
    public static ImpactQuery of(Collection<String> changedFiles) {
        return new ImpactQuery(
                changedFiles.stream()
                        .map(path -> FileChange.whole(notBlank("changed file's path", path)))
                        .toList(),
                null);
    }

    /**
     * Every line that has changed, and every new file, since a git commit, branch or tag. If that has moved on since HEAD
     * left it, the changes count from where they parted.
     */
    public static ImpactQuery since(String ref) {
        return new ImpactQuery(List.of(), notBlank("ref", ref));
    }

    /** Adds a change to some lines, as the file numbers them now. Only the symbols on them count as changed. */
    public ImpactQuery lines(String path, int firstLine, int lastLine) {
        if (firstLine < 1 || lastLine < firstLine) {
            throw new IllegalArgumentException(
                    "Lines %s to %s are no range; lines start at 1".formatted(firstLine, lastLine));
        }
        FileChange change = new FileChange(path, List.of(new LineRange(firstLine, lastLine)));
        return with(copy -> copy.changes =
                Stream.concat(changes.stream(), Stream.of(change)).toList());
    }

    @Override
    ImpactQuery copy() {
        return new ImpactQuery(changes, since);
    }
}
