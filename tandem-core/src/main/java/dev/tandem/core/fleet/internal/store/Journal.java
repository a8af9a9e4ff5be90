package dev.tandem.core.fleet.internal.store;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.text.LenientJson;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An agent's events and state, in one log so that they cannot disagree.
 *
 * <p>Each line is a commit: the events that some output gave, how far that output has been read, and the agent's state
 * if it changed. A line that was torn by a crash is dropped whole, and the output is read again. That is why no event is
 * lost or doubled. The log is cut into files named after their first event, each opening with the whole state, so the
 * oldest can be deleted:
 *
 * <pre>
 * {"last":40,"version":1,"offset":0,"state":{...}}
 * {"last":42,"offset":913,"events":[{"seq":41,...},{"seq":42,...}]}
 * </pre>
 *
 * <p>One thread at a time writes. Readers never hold it up for longer than a copy of the recent events.
 */
public final class Journal implements Closeable {
    /** What the last whole commit left. The state is a missing node in a new journal. */
    public record Head(long lastSequence, long offset, JsonNode state) {}

    private record Commit(long firstSequence, List<? extends JsonNode> events, int bytes) {}

    private static final int VERSION = 1;
    private static final int FILES = 16;
    private static final int RECENT_BYTES = 32 << 10;
    private static final int MAX_PAGE_CHARS = 4 << 20;
    private static final Pattern LAST = Pattern.compile("\\{\"last\":(\\d{1,18}),");
    private static final Pattern FILE_NAME = Pattern.compile("\\d{18}\\.jsonl");

    private final Path folder;
    private final long fileBytes;
    private final Deque<Commit> recent = new ArrayDeque<>();
    private long recentBytes;
    private boolean closed;
    private volatile Head head;
    private @Nullable RandomAccessFile file;
    private long length;
    private long firstInFile;

    /** Opens a journal. Nothing is written before the first commit, so a reader may open one that is in use. */
    public Journal(Path folder, long maxBytes) throws IOException {
        this.folder = folder;
        this.fileBytes = maxBytes / FILES;
        Head found = new Head(0, 0, MissingNode.getInstance());
        List<Path> files = files();
        if (!files.isEmpty()) {
            Path newest = files.get(files.size() - 1);
            firstInFile = firstSequence(newest);
            byte[] bytes = Files.readAllBytes(newest);
            for (int end = 0; end < bytes.length; end++) {
                if (bytes[end] == '\n') {
                    JsonNode commit = LenientJson.parse(new String(bytes, (int) length, end - (int) length, UTF_8));
                    if (length == 0) {
                        Json.requireVersion(newest, commit, VERSION);
                    }
                    found = commit.has("last") ? after(found, commit) : found;
                    length = end + 1L;
                }
            }
            if (found.state().isMissingNode()) {
                throw new IOException(newest + " is damaged: it holds no state");
            }
        }
        head = found;
    }

    private static Head after(Head before, JsonNode commit) {
        return new Head(
                commit.path("last").asLong(),
                commit.path("offset").asLong(),
                commit.has("state") ? commit.path("state") : before.state());
    }

    public Head head() {
        return head;
    }

    /**
     * Appends events, which must be numbered on from the head. If it fails, the journal is as it was.
     *
     * @param written runs once they are stored, and before any reader sees them
     */
    public void commit(List<? extends JsonNode> events, long offset, JsonNode state, Runnable written)
            throws IOException {
        boolean changed = !state.equals(head.state());
        if (events.isEmpty() && !changed && offset == head.offset()) {
            return;
        }
        RandomAccessFile out = writable(state);
        ObjectNode commit =
                Json.object().put("last", head.lastSequence() + events.size()).put("offset", offset);
        events.forEach(commit.putArray("events")::add);
        if (changed) {
            commit.set("state", state);
        }
        byte[] line = Json.line(commit);
        if (out.length() != length) {
            out.setLength(length);
        }
        out.seek(length);
        out.write(line);
        length += line.length;
        written.run();
        publish(new Commit(head.lastSequence() + 1, List.copyOf(events), line.length), after(head, commit));
    }

    /** Makes the commits so far survive a loss of power. */
    public void sync() throws IOException {
        if (file != null) {
            file.getFD().sync();
        }
    }

    private synchronized void publish(Commit commit, Head next) {
        recent.addLast(commit);
        recentBytes += commit.bytes();
        while (recentBytes > RECENT_BYTES) {
            recentBytes -= recent.removeFirst().bytes();
        }
        head = next;
        notifyAll();
    }

    private RandomAccessFile writable(JsonNode state) throws IOException {
        long next = head.lastSequence() + 1;
        if (length == 0 || length > fileBytes) {
            sync();
            ObjectNode opening = Json.object()
                    .put("last", head.lastSequence())
                    .put("version", VERSION)
                    .put("offset", head.offset())
                    .set("state", length == 0 ? state : head.state());
            byte[] line = Json.line(opening);
            Folders.createPrivate(folder);
            AtomicFiles.replace(path(next), line, DURABLE);
            closeFile();
            firstInFile = next;
            length = line.length;
            deleteOldest();
        }
        if (file == null) {
            file = new RandomAccessFile(path(firstInFile).toFile(), "rw");
        }
        return file;
    }

    private void deleteOldest() throws IOException {
        List<Path> files = files();
        long kept = 0;
        for (int i = files.size() - 2; i >= 0; i--) {
            // The newest full file always stays: a reader may be a moment behind.
            kept += Files.size(files.get(i));
            if (kept > fileBytes * (FILES - 1) && i < files.size() - 2) {
                Files.delete(files.get(i));
            }
        }
    }

    /** Waits for an event after the given one. Returns false if the time ran out, or the journal is closed. */
    public synchronized boolean await(long after, Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(patience);
        for (long left = nanos; head.lastSequence() <= after && !closed && left > 0; ) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
            left = nanos - (System.nanoTime() - start);
        }
        return head.lastSequence() > after;
    }

    /** Some of the retained events after the given one, oldest first. Empty only if there are none. */
    public List<JsonNode> read(long after, int limit) throws IOException {
        List<JsonNode> page = new ArrayList<>();
        long last;
        synchronized (this) {
            last = head.lastSequence();
            if (after >= last) {
                return page;
            }
            if (!recent.isEmpty() && recent.getFirst().firstSequence() <= after + 1) {
                for (Commit commit : recent) {
                    if (commit.firstSequence() + commit.events().size() > after + 1) {
                        add(commit.events(), after, last, limit, page);
                    }
                }
                return page;
            }
        }
        List<Path> files = files();
        for (int i = 0; i < files.size() && page.isEmpty(); i++) {
            if (i + 1 == files.size() || firstSequence(files.get(i + 1)) > after + 1) {
                readFile(files.get(i), after, last, limit, page);
            }
        }
        return page;
    }

    private static void readFile(Path path, long after, long last, int limit, List<JsonNode> page) throws IOException {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8))) {
            long chars = 0;
            for (String line = lines.readLine();
                    line != null && page.size() < limit && chars < MAX_PAGE_CHARS;
                    line = lines.readLine()) {
                Matcher start = LAST.matcher(line);
                if (start.lookingAt() && Long.parseLong(start.group(1)) > after) {
                    add(LenientJson.parse(line).path("events"), after, last, limit, page);
                    chars += line.length();
                }
            }
        } catch (NoSuchFileException justDeleted) {
            // The reader goes on with the next file, and sees the gap in the numbers.
        }
    }

    private static void add(
            Iterable<? extends JsonNode> events, long after, long last, int limit, List<JsonNode> page) {
        for (JsonNode event : events) {
            long sequence = event.path("seq").asLong();
            if (sequence > after && sequence <= last && page.size() < limit) {
                page.add(event);
            }
        }
    }

    private List<Path> files() throws IOException {
        return Folders.list(folder).stream()
                .filter(path -> FILE_NAME.matcher(path.getFileName().toString()).matches())
                .toList();
    }

    private Path path(long firstSequence) {
        return folder.resolve(String.format(Locale.ROOT, "%018d.jsonl", firstSequence));
    }

    private static long firstSequence(Path path) {
        return Long.parseLong(path.getFileName().toString().replace(".jsonl", ""));
    }

    private void closeFile() throws IOException {
        try (RandomAccessFile closing = file) {
            file = null;
        }
    }

    /** Wakes those who wait. What is stored can still be read. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        closeFile();
    }
}
