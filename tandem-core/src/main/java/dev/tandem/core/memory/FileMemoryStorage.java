package dev.tandem.core.memory;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.storage.LruCache;
import dev.tandem.core.internal.storage.RecordLog.DamageException;
import dev.tandem.core.memory.internal.Embedding;
import dev.tandem.core.memory.internal.MemoryIndex;
import dev.tandem.core.memory.internal.MemoryStorage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps memories in a folder, with a log for each scope. */
final class FileMemoryStorage implements MemoryStorage {
    private static final int INDEXED_SCOPES = 256;

    private final Path folder;
    private final LruCache<MemoryScope, MemoryLog> logs;

    private interface Work<T> {
        T on(MemoryLog log) throws IOException;
    }

    FileMemoryStorage(Path folder) {
        this.folder = folder;
        StateFolders.adopt(folder, ".lock");
        AtomicFiles.removeAbandonedDrafts(folder);
        this.logs = new LruCache<>(INDEXED_SCOPES, scope -> new MemoryLog(scope, folder));
    }

    private <T> T locked(MemoryScope scope, Work<T> work) {
        MemoryLog log = logs.get(scope);
        synchronized (log) {
            // A folder that is absent or read-only cannot be locked, and needs no lock.
            try (Closeable unused = Files.isWritable(folder)
                    ? ProcessLock.named(folder, scope.toString()).acquire()
                    : null) {
                return work.on(log);
            } catch (IOException e) {
                throw failure(scope, e);
            }
        }
    }

    private static MemoryStoreException failure(MemoryScope scope, IOException e) {
        if (e instanceof DamageException) {
            return new MemoryStoreException(e.getMessage() + ". Recover the scope " + scope + " to keep the rest.", e);
        }
        return new MemoryStoreException(
                "Cannot use the memories of " + scope + ": " + (e.getClass() == IOException.class ? e.getMessage() : e),
                e);
    }

    @Override
    public MemoryIndex read(MemoryScope scope) {
        return locked(scope, MemoryLog::current);
    }

    @Override
    public Memory add(Memory memory) {
        try {
            StateFolders.create(folder);
        } catch (IOException e) {
            throw failure(memory.scope(), e);
        }
        return locked(memory.scope(), log -> log.add(memory));
    }

    @Override
    public void embed(MemoryScope scope, Map<String, Embedding> embeddings) {
        locked(scope, log -> log.embed(embeddings));
    }

    @Override
    public boolean remove(MemoryScope scope, String id) {
        return locked(scope, log -> log.remove(id));
    }

    List<String> recover(MemoryScope scope) {
        return locked(scope, MemoryLog::recover);
    }

    void clear(MemoryScope scope) {
        if (Files.isDirectory(folder)) {
            locked(scope, MemoryLog::delete);
        }
    }
}
