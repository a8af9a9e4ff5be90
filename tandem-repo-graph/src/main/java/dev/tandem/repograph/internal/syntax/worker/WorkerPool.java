package dev.tandem.repograph.internal.syntax.worker;

import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Parser;
import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** A graph's worker processes. One starts when a file finds the others busy, and is kept for later files. */
public final class WorkerPool implements ParserFactory {
    /** Well above what the parser's own limits allow a worker, so that it refuses no file that they admit. */
    public static final int DEFAULT_MAX_MIB = 1024;

    private static final int MAX_WORKERS = 4;

    private final int maxMib;
    private final Semaphore slots = new Semaphore(MAX_WORKERS);
    private final Deque<WorkerProcess> idle = new ConcurrentLinkedDeque<>();

    /** Takes the memory cap of each worker. */
    public WorkerPool(int maxMib) {
        this.maxMib = maxMib;
    }

    @Override
    public Parser newParser() {
        return this::parse;
    }

    @Override
    public String fingerprint() {
        return maxMib == DEFAULT_MAX_MIB ? "" : "worker of " + maxMib + " MiB";
    }

    /**
     * A worker can die for other reasons than the file: it may have been idle too long, killed from outside, or still
     * holding the memory of earlier files. So a file is refused only if a new worker dies on it too.
     */
    private SyntaxTree parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) {
        slots.acquireUninterruptibly();
        try {
            WorkerProcess worker = idle.pollFirst();
            for (boolean retried = false; ; retried = true) {
                worker = worker == null || retried ? WorkerProcess.start(maxMib) : worker;
                try {
                    return worker.parse(grammar, utf8, original, limit);
                } catch (WorkerProcess.DiedException e) {
                    if (retried) {
                        throw new UnparsableException(String.valueOf(e.getMessage()));
                    }
                } finally {
                    if (worker.isAlive()) {
                        idle.addFirst(worker);
                    }
                }
            }
        } finally {
            slots.release();
        }
    }

    /** Waits for the parses under way, and ends every worker. */
    @Override
    public void close() {
        slots.acquireUninterruptibly(MAX_WORKERS);
        try {
            idle.forEach(WorkerProcess::close);
            idle.clear();
        } finally {
            slots.release(MAX_WORKERS);
        }
    }
}
