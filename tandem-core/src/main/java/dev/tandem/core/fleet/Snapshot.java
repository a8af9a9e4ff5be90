package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.fleet.internal.store.RandomNames;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.message.Message;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An agent's conversation and the files that it touched, as they were at one moment. */
public final class Snapshot {
    private static final int VERSION = 1;
    private static final String MANIFEST = "snapshot.json";
    private static final String CONVERSATION = "conversation.jsonl";

    /** The content of {@link #MANIFEST}. */
    private record Manifest(
            String title,
            String agent,
            String name,
            String directory,
            String created,
            boolean wholeConversation,
            Map<String, SavedFiles.Saved> files,
            List<String> deleted,
            Map<String, String> skipped) {}

    private final Path folder;
    private final Manifest manifest;
    private final Path directory;
    private final Instant created;

    private Snapshot(Path folder, Manifest manifest) {
        this.folder = folder;
        this.manifest = manifest;
        this.directory = Json.path(manifest.directory);
        this.created = Instant.parse(manifest.created);
    }

    static Snapshot read(Path folder) throws IOException {
        return Json.read(folder.resolve(MANIFEST), VERSION, Manifest.class, manifest -> new Snapshot(folder, manifest));
    }

    /** Saves the events after {@code start} up to the agent's status. */
    static Snapshot take(
            Path snapshots, String title, AgentStatus agent, EventLog events, long start, List<String> paths)
            throws IOException {
        boolean whole = events.read(start, 1).stream().allMatch(first -> first.sequence() == start + 1);
        Stream<AgentEvent> said = events.stream(start)
                .filter(event -> event.sequence() <= agent.lastSequence() && Conversation.includes(event));
        return create(
                snapshots,
                new Header(title, agent.id(), agent.spec().name(), agent.spec().directory(), whole),
                said,
                paths);
    }

    private record Header(String title, String agentId, String agentName, Path directory, boolean whole) {}

    private static Snapshot create(Path snapshots, Header header, Stream<AgentEvent> said, List<String> paths)
            throws IOException {
        Path folder = snapshots.resolve(RandomNames.next(8));
        AtomicFiles.createFolder(folder, draft -> {
            try (FileOutputStream out = new FileOutputStream(
                    Folders.createPrivateFile(draft.resolve(CONVERSATION)).toFile())) {
                for (Iterator<AgentEvent> events = said.iterator(); events.hasNext(); ) {
                    out.write(Json.line(events.next().json()));
                }
                out.getFD().sync();
            }
            SavedFiles saved = SavedFiles.save(draft, header.directory, paths);
            Manifest manifest = new Manifest(
                    header.title,
                    header.agentId,
                    header.agentName,
                    FileNames.text(header.directory),
                    Instant.now().toString(),
                    header.whole,
                    saved.files(),
                    saved.deleted(),
                    saved.skipped());
            Json.write(draft.resolve(MANIFEST), VERSION, manifest, DURABLE);
        });
        return read(folder);
    }

    SavedFiles saved() {
        return new SavedFiles(folder, manifest.files, manifest.deleted, manifest.skipped);
    }

    public String id() {
        return folder.getFileName().toString();
    }

    public String title() {
        return manifest.title;
    }

    public String agentId() {
        return manifest.agent;
    }

    public String agentName() {
        return manifest.name;
    }

    /** The agent's working directory. */
    public Path directory() {
        return directory;
    }

    public Instant created() {
        return created;
    }

    /** The saved files' relative paths, sorted. */
    public List<String> files() {
        return List.copyOf(manifest.files.keySet());
    }

    /** The files that the agent touched and that no longer existed. */
    public List<String> deletedFiles() {
        return List.copyOf(manifest.deleted);
    }

    /** The touched files that were not saved, each with the reason. */
    public Map<String, String> skippedFiles() {
        return Collections.unmodifiableMap(manifest.skipped);
    }

    /** False if the start of the conversation had already left the agent's bounded log. */
    public boolean hasWholeConversation() {
        return manifest.wholeConversation;
    }

    /** The main agent's messages, text and tool calls. Every call has its result. */
    public List<Message> conversation() {
        try (Stream<String> lines = Files.lines(folder.resolve(CONVERSATION), UTF_8)) {
            return Conversation.of(lines.map(StoredJson::read).map(AgentEvent::fromJson));
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new FleetException(
                    "read snapshot " + id(), new IOException(CONVERSATION + " is damaged: " + e.getMessage(), e));
        } catch (IOException e) {
            throw new FleetException("read snapshot " + id(), e);
        }
    }

    /** Brings back the files that are missing from the agent's directory, and overwrites nothing. */
    public Restoration restore() {
        return restore(directory, path -> false);
    }

    /**
     * Makes a directory's files as they were. Nothing outside it is written, and no link is followed. Whatever is
     * replaced or deleted is first saved in {@linkplain Restoration#backup a new snapshot}.
     *
     * @param mayOverwrite asked for each path that now has other content, or that the snapshot has as deleted
     */
    public Restoration restore(Path target, Predicate<String> mayOverwrite) {
        if (!Files.isDirectory(target)) {
            throw new IllegalArgumentException("Cannot restore into %s: it is not a directory".formatted(target));
        }
        Workspace workspace = Workspace.at(target);
        Header backup = new Header("Before restoring " + id(), agentId(), agentName(), workspace.root(), true);
        try {
            return saved().restore(
                            workspace,
                            mayOverwrite,
                            paths -> create(Folders.parent(folder), backup, Stream.empty(), paths));
        } catch (IOException e) {
            throw new FleetException("save the files that snapshot %s would replace".formatted(id()), e);
        }
    }

    @Override
    public String toString() {
        return "%s: %s (%d files)".formatted(id(), title(), files().size());
    }
}
