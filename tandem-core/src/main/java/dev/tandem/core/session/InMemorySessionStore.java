package dev.tandem.core.session;

import dev.tandem.core.internal.storage.SessionNames;
import dev.tandem.core.internal.storage.UniqueClock;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.internal.ListingKey;
import dev.tandem.core.window.Cut;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sessions on the heap. Every operation is brief, so one lock guards them all. */
final class InMemorySessionStore implements SessionStore {
    private final Map<String, Conversation> byId = new HashMap<>();
    private final NavigableMap<ListingKey, Conversation> newestFirst = new TreeMap<>();
    private final UniqueClock clock = new UniqueClock();

    private final class Conversation {
        final List<StoredMessage> messages = new ArrayList<>();
        final Map<SessionEntry.Kind, Map<String, SessionEntry>> entries = new EnumMap<>(SessionEntry.Kind.class);
        Session session;

        @Nullable
        Lease holder;

        Conversation(Session session) {
            this.session = session;
        }

        Map<String, SessionEntry> entries(SessionEntry.Kind kind) {
            return entries.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
        }

        long append(Message message) {
            Instant now = clock.next();
            messages.add(StoredMessage.of(messages.size(), now, message));
            session = session.withMessages(messages.size(), now);
            return messages.size() - 1L;
        }
    }

    private Conversation existing(String id) {
        Conversation conversation = byId.get(id);
        if (conversation == null) {
            throw new NoSuchSessionException(id);
        }
        return conversation;
    }

    private Conversation idle(String id) {
        Conversation conversation = existing(id);
        if (conversation.holder != null) {
            throw new SessionBusyException(id);
        }
        return conversation;
    }

    @Override
    public Session create(NewSession start, List<Message> messages) {
        return create(start, SessionAccess.NONE, messages);
    }

    @Override
    public synchronized Session create(NewSession start, SessionAccess access, List<Message> messages) {
        Conversation conversation =
                new Conversation(Session.of(start, clock.next()).withAccess(access));
        messages.forEach(conversation::append);
        Session session = conversation.session;
        if (byId.putIfAbsent(session.id(), conversation) != null) {
            throw new SessionExistsException(session.id());
        }
        newestFirst.put(ListingKey.of(session), conversation);
        return session;
    }

    @Override
    public synchronized Optional<Session> find(String id) {
        return Optional.ofNullable(byId.get(id)).map(conversation -> conversation.session);
    }

    @Override
    public synchronized SessionPage list(SessionQuery query) {
        List<Session> found = query
                .cursor()
                .map(cursor -> newestFirst.tailMap(ListingKey.parse(cursor), false))
                .orElse(newestFirst)
                .values()
                .stream()
                .map(conversation -> conversation.session)
                .filter(session ->
                        query.parentId().isEmpty() || query.parentId().equals(session.parentId()))
                .limit(query.limit() + 1L)
                .toList();
        return ListingKey.page(found, query.limit());
    }

    @Override
    public synchronized List<StoredMessage> read(String id, long from, int limit) {
        SessionNames.checkRange(from, limit);
        List<StoredMessage> messages = existing(id).messages;
        int start = (int) Math.min(from, messages.size());
        return List.copyOf(messages.subList(start, start + Math.min(limit, messages.size() - start)));
    }

    @Override
    public synchronized SessionLease lease(String id) {
        Conversation conversation = idle(id);
        Lease lease = new Lease(conversation);
        conversation.holder = lease;
        return lease;
    }

    @Override
    public synchronized long append(String id, Message message) {
        return idle(id).append(message);
    }

    @Override
    public synchronized Session rename(String id, String title) {
        Conversation conversation = existing(id);
        conversation.session = conversation.session.withTitle(title);
        return conversation.session;
    }

    @Override
    public synchronized Session switchAgent(String id, String agent) {
        Conversation conversation = existing(id);
        conversation.session = conversation.session.withAgent(agent);
        return conversation.session;
    }

    @Override
    public synchronized Session setAccess(String id, SessionAccess access) {
        Conversation conversation = existing(id);
        conversation.session = conversation.session.withAccess(access);
        return conversation.session;
    }

    @Override
    public synchronized List<SessionEntry> entries(String id, SessionEntry.Kind kind) {
        return List.copyOf(existing(id).entries(kind).values());
    }

    @Override
    public synchronized List<SessionEntry> openEntries(SessionEntry.Kind kind) {
        return byId.values().stream()
                .flatMap(conversation -> conversation.entries(kind).values().stream())
                .filter(SessionEntry::isOpen)
                .toList();
    }

    @Override
    public synchronized boolean replaceOpenEntry(String id, SessionEntry entry) {
        Map<String, SessionEntry> entries = existing(id).entries(entry.kind());
        SessionEntry old = entries.get(entry.id());
        return old != null && old.isOpen() && entries.replace(entry.id(), old, entry);
    }

    @Override
    public synchronized boolean delete(String id) {
        if (!byId.containsKey(id)) {
            return false;
        }
        newestFirst.remove(ListingKey.of(idle(id).session));
        byId.remove(id);
        return true;
    }

    private final class Lease implements SessionLease {
        private final Conversation conversation;
        private boolean closed;

        Lease(Conversation conversation) {
            this.conversation = conversation;
        }

        private void checkHeld() {
            if (closed) {
                throw new LeaseLostException(conversation.session.id());
            }
        }

        @Override
        public long append(Message message) {
            synchronized (InMemorySessionStore.this) {
                checkHeld();
                return conversation.append(message);
            }
        }

        @Override
        public void saveCut(Cut cut) {
            synchronized (InMemorySessionStore.this) {
                checkHeld();
                conversation.session = conversation.session.withCut(cut);
            }
        }

        @Override
        public void saveEntry(SessionEntry entry) {
            synchronized (InMemorySessionStore.this) {
                checkHeld();
                conversation.entries(entry.kind()).put(entry.id(), entry);
            }
        }

        @Override
        public void close() {
            synchronized (InMemorySessionStore.this) {
                if (!closed) {
                    closed = true;
                    conversation.holder = null;
                }
            }
        }
    }
}
