package dev.tandem.core.session;

import static dev.tandem.core.internal.storage.StoredJson.number;
import static dev.tandem.core.internal.storage.StoredJson.text;
import static dev.tandem.core.internal.storage.StoredJson.time;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.internal.storage.LogLine;
import dev.tandem.core.internal.storage.MessageJson;
import dev.tandem.core.internal.storage.RecordLog;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.window.Cut;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One session's file, and the only class that knows its records. It holds the session's summary and where each message
 * starts, but no message. The caller keeps other threads and processes out.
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
    private Session fromHeader(JsonNode header) {
        NewSession start = NewSession.of(text(header, "agent")).withId(id).withTitle(text(header, "title"));
        return Session.of(
                        header.hasNonNull("parent_id") ? start.withParent(text(header, "parent_id")) : start,
                        time(header, "created"))
                .withAccess(header.has("access") ? access(header) : SessionAccess.NONE);
    }

    private static SessionAccess access(JsonNode owner) {
        return SessionAccess.fromJson(owner.path("access").toString());
    }

    @Override
    public void start(JsonNode header) {
        session = fromHeader(header);
    }

    @Override
    public void accept(LogLine record) {
        Matcher start = MESSAGE_START.matcher(record.start(120));
        JsonNode json = start.lookingAt()
                ? StoredJson.object()
                        .put("type", "message")
                        .put("position", Long.parseLong(start.group(1)))
                        .put("time", start.group(2))
                : record.json();
        if (!isMessage(json)) {
            session = changed(session, json);
            return;
        }
        int count = (int) session.messageCount();
        if (number(json, "position") != count) {
            throw new IllegalArgumentException("expected message " + count + ", not " + number(json, "position"));
        }
        offsets = count < offsets.length ? offsets : Arrays.copyOf(offsets, Math.max(16, 2 * count));
        offsets[count] = record.offset();
        session = session.withMessages(count + 1L, time(json, "time"));
    }

    private static boolean isMessage(JsonNode record) {
        return record.path("type").asText().equals("message");
    }

    private static Session changed(Session session, JsonNode record) {
        String type = text(record, "type");
        return switch (type) {
            case "title" -> session.withTitle(text(record, "title"));
            case "agent" -> session.withAgent(text(record, "agent"));
            case "access" -> session.withAccess(access(record));
            case "cut" -> session.withCut(Cut.of(number(record, "request"), number(record, "position")));
            default -> throw new IllegalArgumentException("it has the unknown type '" + type + "'");
        };
    }

    private static ObjectNode record(String type) {
        return StoredJson.object().put("type", type);
    }

    private static ObjectNode record(long position, Instant time, Message message) {
        return MessageJson.write(
                message, record("message").put("position", position).put("time", time.toString()));
    }

    private static ObjectNode record(Cut cut) {
        return record("cut").put("request", cut.request()).put("position", cut.position());
    }

    private static StoredMessage stored(JsonNode record) {
        return StoredMessage.of(number(record, "position"), time(record, "time"), MessageJson.read(record));
    }

    Session create(Session created, List<StoredMessage> messages) throws IOException {
        ObjectNode header = FORMAT.header()
                .put("id", id)
                .put("created", created.created().toString())
                .put("agent", created.agent())
                .put("title", created.title())
                .put("parent_id", created.parentId().orElse(null));
        List<ObjectNode> records = new ArrayList<>();
        messages.forEach(stored -> records.add(record(records.size(), stored.time(), stored.message())));
        if (!created.access().equals(SessionAccess.NONE)) {
            // Written twice, so that recovering from one damaged line cannot free a session of its rules.
            JsonNode access = StoredJson.read(created.access().toJson());
            header.set("access", access);
            records.add(record("access").set("access", access));
        }
        if (!created.cut().equals(Cut.NONE)) {
            records.add(record(created.cut()));
        }
        log.rewrite(header, records);
        return session;
    }

    long append(Message message, Instant time) throws IOException {
        long position = session.messageCount();
        log.append(List.of(record(position, time, message)));
        return position;
    }

    Session rename(String title) throws IOException {
        return change(record("title").put("title", title));
    }

    Session switchAgent(String agent) throws IOException {
        return change(record("agent").put("agent", agent));
    }

    Session saveCut(Cut cut) throws IOException {
        return change(record(cut));
    }

    /** Rewrites the file, which also raises its version: a release that would ignore the rules must not open it. */
    Session setAccess(SessionAccess access) throws IOException {
        return access.equals(session.access())
                ? session
                : create(session.withAccess(access), read(0, Integer.MAX_VALUE));
    }

    /** Tries the change first, since a record that cannot be applied would be damage for ever. */
    private Session change(ObjectNode record) throws IOException {
        if (!changed(session, record).equals(session)) {
            log.append(List.of(record));
        }
        return session;
    }

    List<StoredMessage> read(long from, int limit) throws IOException {
        long count = Math.min(limit, session.messageCount() - from);
        List<StoredMessage> messages = new ArrayList<>();
        if (count > 0) {
            log.read(offsets[(int) from], offsets[(int) (from + count - 1)], line -> {
                JsonNode json = line.json();
                if (isMessage(json)) {
                    messages.add(stored(json));
                }
            });
        }
        return List.copyOf(messages);
    }

    boolean delete() throws IOException {
        return log.delete();
    }

    /** Rewrites the file from its sound records. Positions close up, so the cut is dropped. */
    List<String> recover() throws IOException {
        List<StoredMessage> messages = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        session = placeholder();
        List<String> losses = new ArrayList<>(log.salvage(record -> {
            if (record.has("format")) {
                start(record);
            } else if (isMessage(record)) {
                StoredMessage message = stored(record);
                long expected = messages.isEmpty()
                        ? 0
                        : messages.get(messages.size() - 1).position() + 1;
                if (message.position() != expected) {
                    gaps.add("expected message " + expected + ", and found " + message.position());
                }
                messages.add(message);
            } else if (!record.path("type").asText().equals("cut")) {
                session = changed(session, record);
            }
        }));
        losses.addAll(gaps);
        if (session.created().equals(Instant.EPOCH)) {
            losses.add("the header is lost, and with it the parent and the first title and agent");
        }
        create(session, messages);
        return List.copyOf(losses);
    }
}
