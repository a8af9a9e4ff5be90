package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * The files that an agent has changed. A shell's writes are reported by no program, so the working directory is listed
 * before and after each turn. The first listing is stored, because another host may make the second.
 */
final class TouchedFiles {
    private static final int VERSION = 1;
    private static final int MAX_PATHS = 100_000;

    private record Touched(List<String> paths) {}

    /** Each file's size and change time when the turn began. */
    private record Baseline(Map<String, String> files) {}

    private final Path directory;
    private final Path fleetFolder;
    private final Path touchedFile;
    private final Path baselineFile;
    private final Set<String> touched = new TreeSet<>();
    private final Set<String> reported = new HashSet<>();
    private boolean tooSlow;

    TouchedFiles(Path directory, Path agentFolder, Path fleetFolder) throws IOException {
        this.directory = directory;
        this.fleetFolder = fleetFolder;
        this.touchedFile = agentFolder.resolve("touched.json");
        this.baselineFile = agentFolder.resolve("baseline.json");
        if (Files.exists(touchedFile)) {
            touched.addAll(Json.read(touchedFile, VERSION, Touched.class, Touched::paths));
        }
    }

    /** Relative paths, sorted. */
    List<String> paths() {
        return List.copyOf(touched);
    }

    void replace(Set<String> paths) throws IOException {
        touched.clear();
        touched.addAll(paths);
        save();
    }

    /** Notes a change that the program reported. Returns the path: relative, if it is in the working directory. */
    String reported(String path) throws IOException {
        Path file = FileNames.resolve(directory, path).normalize();
        if (!file.startsWith(directory)) {
            return FileNames.text(file);
        }
        String relative = FileNames.relative(directory, file);
        reported.add(relative);
        remember(Set.of(relative));
        return relative;
    }

    void turnBegins(Consumer<String> warnings) throws IOException {
        Files.deleteIfExists(baselineFile);
        Optional<Map<String, String>> stamps = list(warnings);
        if (stamps.isPresent()) {
            Json.write(baselineFile, VERSION, new Baseline(stamps.get()));
        }
    }

    /** The turn's changes that the program did not report. */
    Map<String, FileChange> turnEnds(Consumer<String> warnings) throws IOException {
        Map<String, FileChange> changes = noteChanges(warnings);
        changes.keySet().removeAll(reported);
        reported.clear();
        return changes;
    }

    /** Counts as touched whatever has changed since the turn began. */
    Map<String, FileChange> noteChanges(Consumer<String> warnings) throws IOException {
        Map<String, FileChange> changes = new TreeMap<>();
        Optional<Map<String, String>> before = baseline(warnings);
        Optional<Map<String, String>> after = before.isEmpty() ? before : list(warnings);
        if (before.isPresent() && after.isPresent()) {
            after.get().forEach((path, stamp) -> {
                String earlier = before.get().remove(path);
                if (!stamp.equals(earlier)) {
                    changes.put(path, earlier == null ? FileChange.CREATED : FileChange.MODIFIED);
                }
            });
            // A file also leaves the listing by becoming ignored.
            before.get().keySet().stream()
                    .filter(path -> !Files.isRegularFile(FileNames.resolve(directory, path)))
                    .forEach(path -> changes.put(path, FileChange.DELETED));
        }
        remember(changes.keySet());
        return changes;
    }

    private Optional<Map<String, String>> baseline(Consumer<String> warnings) {
        try {
            return Optional.of(Json.read(baselineFile, VERSION, Baseline.class, Baseline::files));
        } catch (NoSuchFileException neverListed) {
            return Optional.empty();
        } catch (IOException e) {
            warnings.accept("This turn's shell writes are unknown: " + e.getMessage());
            return Optional.empty();
        }
    }

    private Optional<Map<String, String>> list(Consumer<String> warnings) {
        try {
            return tooSlow ? Optional.empty() : Optional.of(stamps());
        } catch (TimeoutException e) {
            tooSlow = true;
            warnings.accept("Shell writes are not tracked: " + e.getMessage());
        } catch (RuntimeException e) {
            warnings.accept("This turn's shell writes are unknown: " + e);
        }
        return Optional.empty();
    }

    private Map<String, String> stamps() throws TimeoutException {
        Set<String> ours =
                fleetFolder.startsWith(directory) ? Set.of(FileNames.relative(directory, fleetFolder)) : Set.of();
        Map<String, String> stamps = new HashMap<>();
        for (Entry entry : Workspace.at(directory).listInTime(Optional.empty())) {
            if (entry.kind() == Entry.Kind.FILE && !Workspace.isWithin(entry.path(), ours)) {
                stamps.put(entry.path(), entry.stamp());
            }
        }
        return stamps;
    }

    private void remember(Set<String> paths) throws IOException {
        int known = touched.size();
        paths.stream().takeWhile(path -> touched.size() < MAX_PATHS).forEach(touched::add);
        if (touched.size() > known) {
            save();
        }
    }

    private void save() throws IOException {
        Json.write(touchedFile, VERSION, new Touched(paths()), DURABLE);
    }
}
