package dev.tandem.core.change.internal;

import dev.tandem.core.change.internal.Commit.Blob;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A workspace's files as they were last seen, with their content or the name that git has for it. */
final class Baseline {
    /** File times are coarse, so a file that was read this soon after a change may change again under the same stamp. */
    private static final Duration TIME_GRAIN = Duration.ofSeconds(2);

    private record Seen(Entry entry, FileState state, Optional<Blob> blob, boolean mayChangeUnseen) {
        boolean describes(Entry now) {
            return !mayChangeUnseen && entry.equals(now);
        }
    }

    private final Workspace workspace;
    private final Map<String, Seen> files = new HashMap<>();

    /** What git ignored at the last listing. A file that leaves it is not new. */
    private Set<String> ignored = Set.of();

    private long listedNanos;
    private long heldBytes;

    Baseline(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Looks at one file, ignored or not, and returns its change since it was last seen. */
    List<Change> look(String path, long room) {
        // A file that did not fit among the copies is read now that it is about to change.
        files.computeIfPresent(
                path,
                (unused, seen) -> seen.blob.isPresent() || seen.state.content().isPresent()
                        ? seen
                        : new Seen(seen.entry, seen.state, seen.blob, true));
        return compare(Map.of(path, stat(path)), room);
    }

    /** Looks at all that git sees, ignored secret files and all that was seen before, and returns the changes. They hold at most {@code room} bytes. */
    List<Change> lookAtAll(long room) throws TimeoutException {
        Set<String> nowIgnored = new HashSet<>();
        long started = nanosAgo(TIME_GRAIN);
        Map<String, Optional<Entry>> now = list(nowIgnored);
        Set<String> uncovered = new HashSet<>(now.keySet());
        uncovered.removeIf(path -> files.containsKey(path) || !Workspace.isWithin(path, ignored));
        List<Change> changes = new ArrayList<>();
        for (Change change : compare(now, room)) {
            if (!uncovered.contains(change.path())) {
                changes.add(change);
            } else if (now.getOrDefault(change.path(), Optional.empty())
                    .filter(entry -> entry.changedNanos() >= listedNanos)
                    .isPresent()) {
                changes.add(new Change(change.path(), FileState.UNKNOWN, change.after(), false));
            }
        }
        ignored = nowIgnored;
        listedNanos = started;
        return changes;
    }

    /** Catches up with changes that are not the agent's. Only the files that git does not have are copied, the smallest first. */
    void refresh() throws TimeoutException {
        Set<String> nowIgnored = new HashSet<>();
        listedNanos = nanosAgo(TIME_GRAIN);
        Map<String, Optional<Entry>> now = list(nowIgnored);
        ignored = nowIgnored;
        Map<String, Blob> committed =
                now.values().stream().flatMap(Optional::stream).anyMatch(entry -> !files.containsKey(entry.path()))
                        ? Commit.read(workspace, "HEAD").map(Commit::unchanged).orElse(Map.of())
                        : Map.of();
        for (String path : differing(now)) {
            forget(path);
            now.getOrDefault(path, Optional.empty()).ifPresent(entry -> {
                Optional<Blob> blob = Optional.ofNullable(committed.get(path))
                        .filter(found -> entry.kind() == Entry.Kind.FILE && found.size() == entry.size());
                remember(entry, blob, blob.isPresent() ? -1 : FileState.MAX_TOTAL_BYTES - heldBytes);
            });
        }
    }

    private Map<String, Optional<Entry>> list(Set<String> ignoredPaths) throws TimeoutException {
        Map<String, Optional<Entry>> now = new HashMap<>();
        for (Entry entry : workspace.listInTime(Optional.of(ignoredPaths::add))) {
            if (FileState.isTracked(entry)) {
                now.put(entry.path(), Optional.of(entry));
            } else {
                // The files of another repository, or of an unreadable folder, may come into view later.
                ignoredPaths.add(entry.path());
            }
        }
        // An ignored file such as .env has no other copy, and the diff must know it if it is moved.
        ignoredPaths.stream().filter(SecretFiles::isSecret).forEach(path -> now.computeIfAbsent(path, this::stat));
        files.keySet().forEach(path -> now.computeIfAbsent(path, this::stat));
        return now;
    }

    private Optional<Entry> stat(String path) {
        return workspace.stat(path).filter(FileState::isTracked);
    }

    /** The smallest first. */
    private List<String> differing(Map<String, Optional<Entry>> now) {
        return now.entrySet().stream()
                .filter(file -> {
                    Seen seen = files.get(file.getKey());
                    return seen == null
                            ? file.getValue().isPresent()
                            : file.getValue().filter(seen::describes).isEmpty();
                })
                .sorted(Comparator.comparing(
                        file -> file.getValue().map(Entry::size).orElse(0L)))
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Change> compare(Map<String, Optional<Entry>> now, long room) {
        List<String> paths = differing(now);
        List<Blob> blobs = paths.stream()
                .flatMap(path -> Optional.ofNullable(files.get(path)).flatMap(Seen::blob).stream())
                .toList();
        Map<Blob, byte[]> committed = Commit.contents(workspace, blobs, room);
        long left = room;
        List<Change> changes = new ArrayList<>();
        for (String path : paths) {
            FileState before =
                    forget(path).map(seen -> stateOf(seen, committed)).orElse(FileState.ABSENT);
            Optional<Entry> entry = now.getOrDefault(path, Optional.empty());
            FileState after =
                    entry.isEmpty() ? FileState.ABSENT : remember(entry.get(), Optional.empty(), left - before.size());
            boolean untouched = before.isSame(after)
                    || entry.filter(found -> found.stamp().equals(before.id())).isPresent();
            if (!untouched && !StateFolders.holds(FileNames.resolve(workspace.root(), path))) {
                changes.add(new Change(path, before, after, false));
                left -= before.size() + after.size();
            }
        }
        return changes;
    }

    private static FileState stateOf(Seen seen, Map<Blob, byte[]> committed) {
        return seen.blob
                .flatMap(blob -> Optional.ofNullable(committed.get(blob)))
                .map(content -> FileState.of(FileState.Kind.FILE, seen.state.permissions(), content))
                .orElse(seen.state);
    }

    private FileState remember(Entry entry, Optional<Blob> blob, long room) {
        boolean recent = entry.changedNanos() > nanosAgo(TIME_GRAIN);
        FileState state = FileState.read(workspace, entry, room);
        files.put(
                entry.path(),
                new Seen(entry, state, blob, recent && state.content().isPresent()));
        heldBytes += state.size();
        return state;
    }

    private Optional<Seen> forget(String path) {
        Optional<Seen> seen = Optional.ofNullable(files.remove(path));
        heldBytes -= seen.map(old -> old.state.size()).orElse(0L);
        return seen;
    }

    private static long nanosAgo(Duration time) {
        return TimeUnit.MILLISECONDS.toNanos(Instant.now().minus(time).toEpochMilli());
    }
}
