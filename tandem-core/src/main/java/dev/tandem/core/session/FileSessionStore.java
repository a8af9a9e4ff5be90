package dev.tandem.core.session;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.storage.Names;
import dev.tandem.core.internal.storage.Recent;
import dev.tandem.core.internal.storage.RecordLog.DamageException;
import dev.tandem.core.internal.storage.UniqueClock;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.internal.ListingKey;
import dev.tandem.core.window.Cut;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Keeps each session in an append-only log under {@code storage/session/}. A write that has returned is on the disk.
 * Any number of stores and processes on one machine may share the folder. There is nothing to close: between calls only
 * a lease keeps a file open.
 */
public final class FileSessionStore implements SessionStore {
    private static final int INDEXED_SESSIONS = 1024;

    private final Path folder;
    private final Recent<String, SessionLog> logs;
    private final UniqueClock ticks = new UniqueClock();

    private interface Work<T> {
        T on(SessionLog log) throws IOException;
    }

    private FileSessionStore(Path folder) {
        this.folder = folder;
        AtomicFiles.removeAbandonedDrafts(folder);
        this.logs = new Recent<>(INDEXED_SESSIONS, id -> new SessionLog(id, folder.resolve(LogNames.of(id))));
    }

    /** The store in {@code stateFolder/storage/session/}. Nothing is created until a session is. */
    public static FileSessionStore open(Path stateFolder) {
        return new FileSessionStore(
                stateFolder.toAbsolutePath().resolve("storage").resolve("session"));
    }

    /** Does brief work on a log, while no other thread or process does. */
    private <T> T locked(String id, Work<T> work) {
        if (!Names.isSessionId(id) || Files.notExists(folder)) {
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
        Session session = Session.of(start, ticks.next());
        List<StoredMessage> stored = new ArrayList<>();
        messages.forEach(message -> stored.add(StoredMessage.of(stored.size(), ticks.next(), message)));
        try {
            Folders.createInStorage(folder);
        } catch (IOException e) {
            throw failure(session.id(), e);
        }
        return locked(session.id(), log -> {
            if (Files.exists(log.file())) {
                throw new SessionExistsException(session.id());
            }
            return log.create(session, stored);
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
        List<String> problems = new ArrayList<>();
        NavigableSet<ListingKey> all = keys(query, after.isEmpty() ? problems : new ArrayList<>());
        List<ListingKey> keys =
                List.copyOf(after.map(key -> all.tailSet(key, false)).orElse(all));
        List<Session> sessions = new ArrayList<>();
        for (ListingKey key : keys.subList(0, Math.min(query.limit(), keys.size()))) {
            try {
                find(key.id()).ifPresent(sessions::add);
            } catch (SessionStoreException e) {
                problems.add(e.getMessage());
            }
        }
        Optional<String> next = keys.size() > query.limit()
                ? Optional.of(keys.get(query.limit() - 1).cursor())
                : Optional.empty();
        return SessionPage.of(sessions, next).withProblems(problems);
    }

    /** Reads the first line of every log. One whose header is unreadable has no place, so the first page reports it. */
    private NavigableSet<ListingKey> keys(SessionQuery query, List<String> problems) {
        NavigableSet<ListingKey> keys = new TreeSet<>();
        for (String id : ids()) {
            SessionLog log = new SessionLog(id, folder.resolve(LogNames.of(id)));
            try {
                Session session = log.header();
                if (query.parentId().isEmpty() || query.parentId().equals(session.parentId())) {
                    keys.add(ListingKey.of(session));
                }
            } catch (IOException e) {
                if (Files.exists(log.file())) {
                    problems.add(failure(id, e).getMessage());
                }
            }
        }
        return keys;
    }

    private NavigableSet<String> ids() {
        NavigableSet<String> ids = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            files.forEach(file -> LogNames.idOf(file.getFileName().toString()).ifPresent(ids::add));
            return ids;
        } catch (NoSuchFileException noSessionsYet) {
            return ids;
        } catch (IOException e) {
            throw new SessionStoreException("Cannot list the sessions: " + e, e);
        }
    }

    @Override
    public List<StoredMessage> read(String id, long from, int limit) {
        Names.checkRange(from, limit);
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
        return current(id, unlessLeased(id, log -> log.append(message, ticks.next())));
    }

    @Override
    public Session rename(String id, String title) {
        return current(id, log -> log.rename(title));
    }

    @Override
    public Session switchAgent(String id, String agent) {
        return current(id, log -> log.switchAgent(agent));
    }

    @Override
    public boolean delete(String id) {
        try {
            return locked(id, unlessLeased(id, SessionLog::delete));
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

    /** The system's lock cannot expire. Only if its file is deleted can a rival get in, and then the count fences. */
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
            long position = whileHeld(log -> log.append(message, ticks.next()));
            messageCount++;
            return position;
        }

        @Override
        public synchronized void saveCut(Cut cut) {
            whileHeld(log -> log.saveCut(cut));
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
