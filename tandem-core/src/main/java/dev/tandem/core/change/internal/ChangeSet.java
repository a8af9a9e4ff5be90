package dev.tandem.core.change.internal;

import dev.tandem.core.change.Changes;
import dev.tandem.core.change.UndoException;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Changes that are held in memory. */
public final class ChangeSet implements Changes {
    /** Of a run with no workspace. */
    public static final Changes NONE = new ChangeSet(Path.of(""), List.of(), "");

    private final Path directory;
    final List<Change> changes;

    /** Why some changes may be missing, or else empty. */
    final String gap;

    ChangeSet(Path directory, Collection<Change> changes, String gap) {
        this.directory = directory;
        this.changes =
                changes.stream().sorted(Comparator.comparing(Change::path)).toList();
        this.gap = gap;
    }

    @Override
    public Path directory() {
        return directory;
    }

    @Override
    public List<String> files() {
        return changes.stream().map(Change::path).toList();
    }

    @Override
    public String diff() {
        return (gap.isEmpty() ? "" : "# Some changes may be missing: " + gap + "\n") + UnifiedDiff.of(changes);
    }

    @Override
    public List<String> undo() {
        if (!gap.isEmpty()) {
            throw new UndoException(Map.of(".", "not all of the changes are known: " + gap));
        }
        if (changes.isEmpty()) {
            return List.of();
        }
        if (!Files.isDirectory(directory)) {
            throw new UndoException(Map.of(".", FileNames.text(directory) + " no longer exists"));
        }
        return new Undo(Workspace.at(directory), changes).run();
    }

    @Override
    public String toString() {
        return files().toString();
    }
}
