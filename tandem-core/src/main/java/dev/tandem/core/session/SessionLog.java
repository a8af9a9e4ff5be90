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
import dev.tandem.core.session.SessionRecord.NewMessage;
import dev.tandem.core.session.SessionRecord.NewTitle;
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
 * One session's file. It holds the session's summary and where each message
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
    }

    @Override
    public void accept(LogLine line) {
        Matcher start = MESSAGE_START.matcher(line.start(120));
        SessionRecord record = start.lookingAt()
                ? new NewMessage(Long.parseLong(start.group(1)), start.group(2), "", List.of())
                : StoredJson.bind(line.json(), SessionRecord.class);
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

    /** The session after a record that is not a message. */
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

    Session create(Session created, List<StoredMessage> messages) throws IOException {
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
        return access.equals(session.access())
                ? session
                : create(session.withAccess(access), read(0, Integer.MAX_VALUE));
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

    /** Rewrites the file from its sound records. Positions close up, so the cut is dropped. */
    List<String> recover() throws IOException {
        List<StoredMessage> messages = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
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
            } else if (!(record instanceof NewCut)) {
                session = changed(record);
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
