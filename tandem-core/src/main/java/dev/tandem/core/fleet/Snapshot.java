package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.files.AtomicFiles;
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

    private final Path folder;
    private final String title;
    private final String agentId;
    private final String agentName;
    private final Path directory;
    private final Instant created;
    private final boolean whole;
    private final SavedFiles saved;

    private Snapshot(Path folder, JsonNode json) {
        this.folder = folder;
        this.title = Json.text(json, "title");
        this.agentId = Json.text(json, "agent");
        this.agentName = Json.text(json, "name");
        this.directory = Json.path(json, "directory");
        this.created = Instant.parse(Json.text(json, "created"));
        this.whole = json.path("wholeConversation").asBoolean();
        this.saved = SavedFiles.fromJson(folder, json);
    }

    static Snapshot read(Path folder) throws IOException {
        return Json.read(folder.resolve(MANIFEST), VERSION, json -> new Snapshot(folder, json));
    }

    /** Saves the events after {@code start} that the agent's status takes in. */
    static void write(Path folder, String title, AgentStatus agent, EventLog events, long start, List<String> paths)
            throws IOException {
        boolean whole = events.read(start, 1).stream().allMatch(first -> first.sequence() == start + 1);
        try (FileOutputStream out =
                new FileOutputStream(folder.resolve(CONVERSATION).toFile())) {
            Iterator<AgentEvent> said = events.stream(start)
                    .filter(event -> event.sequence() <= agent.lastSequence() && Conversation.includes(event))
                    .iterator();
            while (said.hasNext()) {
                out.write(Json.line(said.next().json()));
            }
            out.getFD().sync();
        }
        ObjectNode json = Json.object()
                .put("title", title)
                .put("agent", agent.id())
                .put("name", agent.spec().name())
                .put("directory", FileNames.text(agent.spec().directory()))
                .put("created", Instant.now().toString())
                .put("wholeConversation", whole);
        SavedFiles.save(folder, agent.spec().directory(), paths, json);
        AtomicFiles.replace(folder.resolve(MANIFEST), Json.versioned(VERSION, json), DURABLE);
    }

    public String id() {
        return folder.getFileName().toString();
    }

    public String title() {
        return title;
    }

    public String agentId() {
        return agentId;
    }

    public String agentName() {
        return agentName;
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
        return saved.paths();
    }

    /** The files that the agent touched and that no longer existed. */
    public List<String> deletedFiles() {
        return saved.deleted();
    }

    /** The touched files that were not saved, each with the reason. */
    public Map<String, String> skippedFiles() {
        return saved.skipped();
    }

    /** False if the start of the conversation had already left the agent's bounded log. */
    public boolean hasWholeConversation() {
        return whole;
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
     * Makes a directory's files as they were. Nothing outside it is written, and no link is followed.
     *
     * @param mayOverwrite asked for each path that now has other content, or that the snapshot has as deleted
     */
    public Restoration restore(Path target, Predicate<String> mayOverwrite) {
        if (!Files.isDirectory(target)) {
            throw new IllegalArgumentException("Cannot restore into %s: it is not a directory".formatted(target));
        }
        return saved.restore(Workspace.at(target), mayOverwrite);
    }

    @Override
    public String toString() {
        return "%s: %s (%d files)".formatted(id(), title, files().size());
    }
}
