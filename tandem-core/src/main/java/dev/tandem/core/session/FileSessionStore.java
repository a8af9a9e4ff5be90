package dev.tandem.core.session;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.storage.LruCache;
import dev.tandem.core.internal.storage.RecordLog.DamageException;
import dev.tandem.core.internal.storage.SessionNames;
import dev.tandem.core.internal.storage.UniqueClock;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.internal.ListingKey;
import dev.tandem.core.window.Cut;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps each session in an append-only log under {@code storage/session/}. A write that has returned is on the disk.
 * Any number of stores and processes on one machine may share the folder. There is nothing to close: between calls only
 * a lease keeps a file open.
 */
public final class FileSessionStore implements SessionStore {
    private static final System.Logger LOG = System.getLogger(FileSessionStore.class.getName());
    private static final int INDEXED_SESSIONS = 1024;

    private final Path folder;
    private final LruCache<String, SessionLog> logs;
    private final LogListing byCreation;
    private final LogListing byUpdate;
    private final OpenLogs openLogs;
    private final UniqueClock clock = new UniqueClock();

    private interface Work<T> {
        T on(SessionLog log) throws IOException;
    }

    private FileSessionStore(Path folder) {
        this.folder = folder;
        StateFolders.adopt(folder, ".lock");
        AtomicFiles.removeAbandonedDrafts(folder);
        this.logs = new LruCache<>(INDEXED_SESSIONS, id -> new SessionLog(id, folder.resolve(LogNames.of(id))));
        this.openLogs = new OpenLogs(folder.resolveSibling("session-open"));
        this.byCreation = new LogListing(folder, this::header, Session::created);
        this.byUpdate = new LogListing(folder, id -> findOrReport(id, problem -> {}), Session::updated);
    }

    /** The store in {@code stateFolder/storage/session/}. Nothing is created until a session is. */
    public static FileSessionStore open(Path stateFolder) {
        return new FileSessionStore(
                stateFolder.toAbsolutePath().resolve("storage").resolve("session"));
    }

    /** Does brief work on a log, while no other thread or process does. */
    private <T> T locked(String id, Work<T> work) {
        if (!SessionNames.isSessionId(id) || Files.notExists(folder)) {
            throw new NoSuchSessionException(id);
        }
        SessionLog log = logs.get(id);
        synchronized (log) {
            // A folder that cannot be locked, such as a backup, can still be read.
            try (Closeable unused = Files.isWritable(folder)
                    ? ProcessLock.named(folder, "work " + id).acquire()
                    : null) {
                return work.on(log);
            } catch (NoSuchFileException e) {
                throw new NoSuchSessionException(id);
            } catch (IOException e) {
                throw failure(id, e);
            }
        }
    }

    private static SessionStoreException failure(String id, IOException e) {
        if (e instanceof DamageException) {
            return new SessionStoreException(e.getMessage() + ". Recover session '" + id + "' to keep the rest.", e);
        }
        return new SessionStoreException(
                "Cannot use session '" + id + "': " + (e.getClass() == IOException.class ? e.getMessage() : e), e);
    }

    /** Like {@link #locked}, on a log that exists and is up to date. */
    private <T> T current(String id, Work<T> work) {
        return locked(id, log -> {
            log.current();
            return work.on(log);
        });
    }

    private Closeable takeLease(String id) throws IOException {
        return ProcessLock.named(folder, "lease " + id).tryAcquire().orElseThrow(() -> new SessionBusyException(id));
    }

    private <T> Work<T> unlessLeased(String id, Work<T> work) {
        return log -> {
            try (Closeable unused = takeLease(id)) {
                return work.on(log);
            }
        };
    }

    @Override
    public Session create(NewSession start, List<Message> messages) {
        return create(start, SessionAccess.NONE, messages);
    }

    @Override
    public Session create(NewSession start, SessionAccess access, List<Message> messages) {
        Session session = Session.of(start, clock.next()).withAccess(access);
        List<StoredMessage> stored = new ArrayList<>();
        messages.forEach(message -> stored.add(StoredMessage.of(stored.size(), clock.next(), message)));
        try {
            StateFolders.create(folder);
        } catch (IOException e) {
            throw failure(session.id(), e);
        }
        return locked(session.id(), log -> {
            if (Files.exists(log.file())) {
                throw new SessionExistsException(session.id());
            }
            return log.create(session, stored, List.of());
        });
    }

    @Override
    public Optional<Session> find(String id) {
        try {
            return Optional.of(locked(id, SessionLog::current));
        } catch (NoSuchSessionException e) {
            return Optional.empty();
        }
    }

    @Override
    public SessionPage list(SessionQuery query) {
        Optional<ListingKey> after = query.cursor().map(ListingKey::parse);
        List<LogListing.Entry> found = byCreation.first(
                query.limit() + 1L,
                entry -> after.map(key -> key.compareTo(entry.key()) < 0).orElse(true)
                        && query.parentId()
                                .map(parent -> isChild(entry, parent))
                                .orElse(true));
        return found.size() <= query.limit()
                ? page(found, Optional.empty())
                : page(
                        found.subList(0, query.limit()),
                        Optional.of(found.get(query.limit() - 1).key().cursor()));
    }

    /**
     * Some of the sessions that pass a test, the latest updated first. Older logs are not read. The page has no cursor,
     * and its problems are the damaged logs that were met on the way.
     *
     * @param skip how many such sessions come before the page
     */
    public SessionPage recentlyUpdated(Predicate<Session> test, long skip, int limit) {
        SessionNames.checkRange(skip, limit);
        List<LogListing.Entry> damaged = new ArrayList<>();
        List<LogListing.Entry> found = byUpdate.first(skip + limit, entry -> {
            if (entry.session().isEmpty()) {
                damaged.add(entry);
            }
            return entry.session().filter(test).isPresent();
        });
        return page(Stream.concat(found.stream().skip(skip), damaged.stream()).toList(), Optional.empty());
    }

    private static boolean isChild(LogListing.Entry entry, String parent) {
        return entry.session().flatMap(Session::parentId).filter(parent::equals).isPresent();
    }

    private SessionPage page(List<LogListing.Entry> entries, Optional<String> next) {
        List<Session> sessions = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        entries.forEach(entry -> findOrReport(entry.key().id(), problems::add).ifPresent(sessions::add));
        return SessionPage.of(sessions, next).withProblems(problems);
    }

    private Optional<Session> findOrReport(String id, Consumer<String> problems) {
        try {
            return find(id);
        } catch (SessionStoreException e) {
            problems.accept(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Empty if the header cannot be read. The page that the log falls on reports why. */
    private Optional<Session> header(String id) {
        try {
            return Optional.of(new SessionLog(id, folder.resolve(LogNames.of(id))).header());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<StoredMessage> read(String id, long from, int limit) {
        SessionNames.checkRange(from, limit);
        return current(id, log -> log.read(from, limit));
    }

    @Override
    public SessionLease lease(String id) {
        return locked(id, log -> {
            Session session = log.current();
            return new Lease(session, takeLease(id));
        });
    }

    @Override
    public long append(String id, Message message) {
        return current(id, unlessLeased(id, log -> log.append(message, clock.next())));
    }

    @Override
    public Session rename(String id, String title) {
        return current(id, log -> log.change(new SessionRecord.NewTitle(title)));
    }

    @Override
    public Session switchAgent(String id, String agent) {
        return current(id, log -> log.change(new SessionRecord.NewAgent(agent)));
    }

    @Override
    public Session setAccess(String id, SessionAccess access) {
        return current(id, log -> log.setAccess(access));
    }

    @Override
    public List<SessionEntry> entries(String id, SessionEntry.Kind kind) {
        return current(id, log -> log.entries(kind, false));
    }

    @Override
    public Optional<SessionEntry> findEntry(String id, SessionEntry.Kind kind, String entryId) {
        return current(id, log -> log.entry(kind, entryId));
    }

    /** Leaves out a log that cannot be read. {@link #list} reports it. */
    @Override
    public List<SessionEntry> openEntries(SessionEntry.Kind kind) {
        List<SessionEntry> open = new ArrayList<>();
        for (String id : openLogs.ids()) {
            try {
                open.addAll(current(id, log -> log.entries(kind, true)));
            } catch (SessionStoreException e) {
                LOG.log(System.Logger.Level.DEBUG, "Not listing the open entries of " + id, e);
            }
        }
        return List.copyOf(open);
    }

    @Override
    public boolean replaceOpenEntry(String id, SessionEntry entry) {
        return current(
                id,
                log -> log.entry(entry.kind(), entry.id())
                                .filter(SessionEntry::isOpen)
                                .isPresent()
                        && save(id, log, entry));
    }

    private boolean save(String id, SessionLog log, SessionEntry entry) throws IOException {
        if (entry.isOpen()) {
            openLogs.add(id);
        }
        log.save(entry);
        if (!log.hasOpenEntries()) {
            openLogs.remove(id);
        }
        return true;
    }

    /** Finds children by their headers, so that those with a damaged log go too. */
    @Override
    public List<String> deleteTree(String id) {
        return SessionTrees.delete(
                this,
                id,
                parent -> byCreation.first(Long.MAX_VALUE, entry -> isChild(entry, parent)).stream()
                        .map(entry -> entry.key().id())
                        .toList());
    }

    @Override
    public boolean delete(String id) {
        try {
            return locked(id, unlessLeased(id, log -> {
                openLogs.remove(id);
                return log.delete();
            }));
        } catch (NoSuchSessionException e) {
            return false;
        }
    }

    /**
     * Rebuilds a damaged session from every record that is still sound, and keeps the damaged file beside it as
     * {@code NAME.damaged-N}. Later messages move up into the positions of lost ones. A sound session is left alone.
     *
     * @return one line for each thing that was lost
     * @throws SessionBusyException if the session is {@linkplain #lease leased}
     */
    public List<String> recover(String id) {
        return locked(id, unlessLeased(id, log -> {
            try {
                log.read(0, (int) log.current().messageCount());
                return List.of();
            } catch (DamageException e) {
                return log.recover();
            }
        }));
    }

    /** The system's lock cannot expire. If its file is deleted, the message count still detects another writer. */
    private final class Lease implements SessionLease {
        private final ListingKey identity;
        private final Closeable lock;
        private long messageCount;
        private boolean closed;

        Lease(Session session, Closeable lock) {
            this.identity = ListingKey.of(session);
            this.messageCount = session.messageCount();
            this.lock = lock;
        }

        private <T> T whileHeld(Work<T> work) {
            if (closed) {
                throw new LeaseLostException(identity.id());
            }
            return locked(identity.id(), log -> {
                Session session = log.current();
                if (session.messageCount() != messageCount
                        || !ListingKey.of(session).equals(identity)) {
                    throw new LeaseLostException(identity.id());
                }
                return work.on(log);
            });
        }

        @Override
        public synchronized long append(Message message) {
            long position = whileHeld(log -> log.append(message, clock.next()));
            messageCount++;
            return position;
        }

        @Override
        public synchronized void saveCut(Cut cut) {
            whileHeld(log -> log.change(new SessionRecord.NewCut(cut.request(), cut.position())));
        }

        @Override
        public synchronized void saveEntry(SessionEntry entry) {
            whileHeld(log -> save(identity.id(), log, entry));
        }

        @Override
        public synchronized void close() {
            closed = true;
            try {
                lock.close();
            } catch (IOException e) {
                throw failure(identity.id(), e);
            }
        }
    }
}
