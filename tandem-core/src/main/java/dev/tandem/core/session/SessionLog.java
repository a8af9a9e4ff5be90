package dev.tandem.core.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.internal.storage.LogLine;
import dev.tandem.core.internal.storage.RecordLog;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.SessionRecord.Header;
import dev.tandem.core.session.SessionRecord.NewAccess;
import dev.tandem.core.session.SessionRecord.NewAgent;
import dev.tandem.core.session.SessionRecord.NewCut;
import dev.tandem.core.session.SessionRecord.NewEntry;
import dev.tandem.core.session.SessionRecord.NewMessage;
import dev.tandem.core.session.SessionRecord.NewTitle;
import dev.tandem.core.window.Cut;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One session's file. It holds the session's summary and where each message and entry
 * starts, but none of their contents. The caller keeps other threads and processes out.
 */
final class SessionLog implements RecordLog.Follower {
    private static final RecordLog.Format FORMAT = new RecordLog.Format("tandem-session", 2);

    /** Enough of a message's record to index it without parsing. */
    private static final Pattern MESSAGE_START =
            Pattern.compile(".{18}\"type\":\"message\",\"position\":(\\d{1,18}),\"time\":\"([^\"]+)\"");

    private final String id;
    private final RecordLog log;
    private Session session;
    private long[] offsets = new long[0];
    private int version;

    /** Where the latest record of each entry is, in the order of their first records. */
    private final Map<EntryKey, EntryPlace> entries = new LinkedHashMap<>();

    private record EntryKey(SessionEntry.Kind kind, String id) {}

    private record EntryPlace(long offset, boolean open) {}

    SessionLog(String id, Path file) {
        this.id = id;
        this.log = new RecordLog(file, FORMAT, this);
        this.session = placeholder();
    }

    /** Stands in until a header is read, and for one that is lost. */
    private Session placeholder() {
        return Session.of(NewSession.of(Agents.DEFAULT).withId(id), Instant.EPOCH);
    }

    Path file() {
        return log.path();
    }

    /** The session as the file now has it. Every other method but {@link #create} and {@link #header} needs this first. */
    Session current() throws IOException {
        log.catchUp();
        return session;
    }

    /** The session as it was created. */
    Session header() throws IOException {
        return log.readHeader(this::fromHeader);
    }

    /** The file's name gives the id, so a copy under another name is a session of its own. */
    private Session fromHeader(JsonNode json) {
        Header header = StoredJson.bind(json, Header.class);
        NewSession start = NewSession.of(header.agent()).withId(id).withTitle(header.title());
        return Session.of(
                        header.parentId() == null ? start : start.withParent(header.parentId()),
                        StoredJson.time(header.created()))
                .withAccess(header.access() == null ? SessionAccess.NONE : SessionAccess.of(header.access()));
    }

    @Override
    public void start(JsonNode header) {
        session = fromHeader(header);
        version = header.path("version").asInt();
        entries.clear();
    }

    @Override
    public void accept(LogLine line) {
        Matcher start = MESSAGE_START.matcher(line.start(120));
        SessionRecord record = start.lookingAt()
                ? new NewMessage(Long.parseLong(start.group(1)), start.group(2), "", List.of())
                : StoredJson.bind(line.json(), SessionRecord.class);
        if (record instanceof NewEntry entry) {
            entries.put(new EntryKey(entry.kind(), entry.id()), new EntryPlace(line.offset(), entry.open()));
            return;
        }
        if (!(record instanceof NewMessage message)) {
            session = changed(record);
            return;
        }
        int count = (int) session.messageCount();
        if (message.position() != count) {
            throw new IllegalArgumentException("expected message " + count + ", not " + message.position());
        }
        offsets = count < offsets.length ? offsets : Arrays.copyOf(offsets, Math.max(16, 2 * count));
        offsets[count] = line.offset();
        session = session.withMessages(count + 1L, StoredJson.time(message.time()));
    }

    /** The session after a record that is neither a message nor an entry. */
    private Session changed(SessionRecord record) {
        if (record instanceof NewTitle change) {
            return session.withTitle(change.title());
        } else if (record instanceof NewAgent change) {
            return session.withAgent(change.agent());
        } else if (record instanceof NewCut cut) {
            return session.withCut(Cut.of(cut.request(), cut.position()));
        }
        return session.withAccess(SessionAccess.of(((NewAccess) record).access()));
    }

    Session create(Session created, List<StoredMessage> messages, List<SessionEntry> kept) throws IOException {
        List<SessionRecord> records = new ArrayList<>();
        messages.forEach(stored -> records.add(NewMessage.of(records.size(), stored)));
        SessionAccess.Stored access = created.access().equals(SessionAccess.NONE) ? null : created.access().stored;
        if (access != null) {
            // Also in the header, so that recovering from one damaged line cannot remove a session's rules.
            records.add(new NewAccess(access));
        }
        if (!created.cut().equals(Cut.NONE)) {
            records.add(new NewCut(created.cut().request(), created.cut().position()));
        }
        kept.forEach(entry -> records.add(NewEntry.of(entry)));
        String time = created.created().toString();
        String parent = created.parentId().orElse(null);
        log.rewrite(
                new Header(FORMAT.name(), FORMAT.version(), id, time, created.agent(), created.title(), parent, access),
                records);
        return session;
    }

    long append(Message message, Instant time) throws IOException {
        long position = session.messageCount();
        log.append(List.of(NewMessage.of(position, StoredMessage.of(position, time, message))));
        return position;
    }

    /** Rewrites the file, which also raises its version: a release that would ignore the rules must not open it. */
    Session setAccess(SessionAccess access) throws IOException {
        return access.equals(session.access()) ? session : rewrite(session.withAccess(access));
    }

    private Session rewrite(Session changed) throws IOException {
        return create(changed, read(0, Integer.MAX_VALUE), entries((key, place) -> true));
    }

    /** A file of version 1 is first rewritten, since the release that wrote it would take an entry for damage. */
    void save(SessionEntry entry) throws IOException {
        if (version < FORMAT.version()) {
            rewrite(session);
        }
        log.append(List.of(NewEntry.of(entry)));
    }

    boolean hasOpenEntries() {
        return entries.values().stream().anyMatch(EntryPlace::open);
    }

    List<SessionEntry> entries(SessionEntry.Kind kind, boolean onlyOpen) throws IOException {
        return entries((key, place) -> key.kind() == kind && (place.open() || !onlyOpen));
    }

    Optional<SessionEntry> entry(SessionEntry.Kind kind, String entryId) throws IOException {
        return entries((key, place) -> key.kind() == kind && key.id().equals(entryId)).stream()
                .findFirst();
    }

    private List<SessionEntry> entries(BiPredicate<EntryKey, EntryPlace> wanted) throws IOException {
        List<SessionEntry> found = new ArrayList<>();
        for (Map.Entry<EntryKey, EntryPlace> each : entries.entrySet()) {
            if (wanted.test(each.getKey(), each.getValue())) {
                long offset = each.getValue().offset();
                log.read(
                        offset,
                        offset,
                        line -> found.add(
                                StoredJson.bind(line.json(), NewEntry.class).toEntry()));
            }
        }
        return List.copyOf(found);
    }

    /** Tries the change first, since a record that cannot be applied would be damage for ever. */
    Session change(SessionRecord record) throws IOException {
        if (!changed(record).equals(session)) {
            log.append(List.of(record));
        }
        return session;
    }

    List<StoredMessage> read(long from, int limit) throws IOException {
        long count = Math.min(limit, session.messageCount() - from);
        List<StoredMessage> messages = new ArrayList<>();
        if (count > 0) {
            log.read(offsets[(int) from], offsets[(int) (from + count - 1)], line -> {
                if (StoredJson.bind(line.json(), SessionRecord.class) instanceof NewMessage message) {
                    messages.add(message.toStored());
                }
            });
        }
        return List.copyOf(messages);
    }

    boolean delete() throws IOException {
        return log.delete();
    }

    /**
     * Rewrites the file from its sound records. Positions close up, so the cut is dropped. A lost line may have said that
     * a tool had started, so every entry is closed and the requests are dropped: no run can be resumed.
     */
    List<String> recover() throws IOException {
        List<StoredMessage> messages = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        Map<EntryKey, SessionEntry> kept = new LinkedHashMap<>();
        session = placeholder();
        List<String> losses = new ArrayList<>(log.salvage(json -> {
            if (json.has("format")) {
                start(json);
                return;
            }
            SessionRecord record = StoredJson.bind(json, SessionRecord.class);
            if (record instanceof NewMessage found) {
                StoredMessage message = found.toStored();
                long expected = messages.isEmpty()
                        ? 0
                        : messages.get(messages.size() - 1).position() + 1;
                if (message.position() != expected) {
                    gaps.add("expected message " + expected + ", and found " + message.position());
                }
                messages.add(message);
            } else if (record instanceof NewEntry entry) {
                kept.put(
                        new EntryKey(entry.kind(), entry.id()),
                        new NewEntry(entry.kind(), entry.id(), false, entry.value()).toEntry());
            } else if (!(record instanceof NewCut)) {
                session = changed(record);
            }
        }));
        losses.addAll(gaps);
        if (session.created().equals(Instant.EPOCH)) {
            losses.add("the header is lost, and with it the parent and the first title and agent");
        }
        kept.keySet().removeIf(key -> key.kind() == SessionEntry.Kind.REQUEST);
        create(session, messages, List.copyOf(kept.values()));
        return List.copyOf(losses);
    }
}
