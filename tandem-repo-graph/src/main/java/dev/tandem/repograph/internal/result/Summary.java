package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.store.Document;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Counts a snapshot only when asked, since most callers of an update never look. */
public record Summary(
        Snapshot snapshot, int parsedFiles, boolean isFullRescan, List<String> problems, Optional<String> commit)
        implements IndexSummary {
    @Override
    public int files() {
        return snapshot.size();
    }

    @Override
    public long totalBytes() {
        return IntStream.range(0, files())
                .mapToLong(file -> snapshot.item(file).entry().size())
                .sum();
    }

    @Override
    public int symbols() {
        return count(Document.Counts::symbols);
    }

    @Override
    public int imports() {
        return count(Document.Counts::imports);
    }

    @Override
    public int configKeys() {
        return count(Document.Counts::configKeys);
    }

    @Override
    public int headings() {
        return count(Document.Counts::headings);
    }

    private int count(ToIntFunction<Document.Counts> part) {
        return IntStream.range(0, files())
                .map(file -> part.applyAsInt(snapshot.document(file).counts()))
                .sum();
    }

    @Override
    public List<SkippedFile> skipped() {
        return snapshot.skipped();
    }

    @Override
    public TreeState state() {
        return new LazyTreeState(snapshot.fingerprint(), commit, () -> false);
    }

    @Override
    public String toString() {
        return "%s files, %s symbols, %s parsed, %s skipped"
                .formatted(files(), symbols(), parsedFiles, skipped().size());
    }
}
