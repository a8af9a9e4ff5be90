package dev.tandem.core.change.internal;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Blobs;
import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Where one session's latest changes are stored: a manifest, and the content of each file before and after. */
public final class ChangeFolder {
    private static final String FORMAT = "tandem-changes";
    private static final int VERSION = 1;
    private static final int NAME_DIGITS = 32;

    private record Manifest(
            String format,
            int version,
            String session,
            String run,
            String directory,
            String gap,
            List<StoredChange> files) {}

    private record StoredChange(String path, StoredState before, StoredState after, boolean mixed) {}

    private record StoredState(String kind, String permissions, String id, boolean saved) {}

    private final Path parent;
    private final String sessionId;
    private final Path folder;
    private final Path manifest;
    private final Blobs blobs;

    public ChangeFolder(Path parent, String sessionId) {
        this.parent = parent;
        this.sessionId = sessionId;
        this.folder = parent.resolve(Digests.hex(sessionId, NAME_DIGITS));
        this.manifest = folder.resolve("changes.json");
        this.blobs = new Blobs(folder.resolve("files"));
    }

    /** The copies go first and old ones last, so that a crash leaves a whole record. */
    void write(String runId, ChangeSet set) throws IOException {
        StateFolders.create(parent);
        try (Closeable unused = lock()) {
            AtomicFiles.removeAbandonedDrafts(Folders.createPrivate(folder));
            Set<String> used = new HashSet<>();
            List<StoredChange> files = new ArrayList<>();
            for (Change change : set.changes) {
                files.add(new StoredChange(
                        change.path(), save(change.before(), used), save(change.after(), used), change.mixed()));
            }
            Manifest content =
                    new Manifest(FORMAT, VERSION, sessionId, runId, FileNames.text(set.directory()), set.gap, files);
            AtomicFiles.replace(manifest, (StoredJson.write(content) + "\n").getBytes(UTF_8), DURABLE);
            blobs.keepOnly(used);
        }
    }

    private StoredState save(FileState state, Set<String> used) throws IOException {
        boolean saved = state.exists() && state.content().isPresent();
        if (saved && used.add(state.id()) && !blobs.has(state.id())) {
            blobs.put(state.content().orElseThrow());
        }
        return new StoredState(state.kind().name().toLowerCase(Locale.ROOT), state.permissions(), state.id(), saved);
    }

    public Optional<ChangeSet> read() throws IOException {
        return read(anyRun -> true);
    }

    /** Empty unless the id of the run that made the changes passes the test. */
    Optional<ChangeSet> read(Predicate<String> byRun) throws IOException {
        if (Files.notExists(manifest)) {
            return Optional.empty();
        }
        try (Closeable unused = Files.isWritable(parent) ? lock() : null) {
            JsonNode json = StoredJson.read(new String(Files.readAllBytes(manifest), UTF_8));
            if (json.path("version").asInt() > VERSION) {
                throw new IOException("%s has version %s, and this release reads version %d"
                        .formatted(manifest, json.path("version"), VERSION));
            }
            Manifest content = StoredJson.bind(json, Manifest.class);
            if (!byRun.test(content.run)) {
                return Optional.empty();
            }
            Path directory = FileNames.resolve(parent, content.directory);
            List<Change> changes = new ArrayList<>();
            for (StoredChange file : content.files) {
                if (!FileNames.resolve(directory, file.path).normalize().startsWith(directory)) {
                    throw new IllegalArgumentException(file.path + " is not in " + content.directory);
                }
                changes.add(new Change(file.path, load(file.before), load(file.after), file.mixed));
            }
            return Optional.of(new ChangeSet(directory, changes, content.gap));
        } catch (IllegalArgumentException e) {
            throw new IOException("%s is damaged: %s".formatted(manifest, e.getMessage()), e);
        }
    }

    private FileState load(StoredState stored) throws IOException {
        FileState.Kind kind = FileState.Kind.valueOf(stored.kind.toUpperCase(Locale.ROOT));
        if (kind == FileState.Kind.ABSENT) {
            return FileState.ABSENT;
        }
        return new FileState(
                kind,
                stored.permissions,
                stored.id,
                stored.saved ? Optional.of(blobs.get(stored.id)) : Optional.empty());
    }

    public void delete() throws IOException {
        if (Files.exists(folder)) {
            try (Closeable unused = lock()) {
                AtomicFiles.removeAbandonedDrafts(parent);
                AtomicFiles.deleteFolder(folder);
            }
        }
    }

    private Closeable lock() throws IOException {
        return ProcessLock.named(parent, sessionId).acquire();
    }
}
