package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The machine's processes, as {@code ps} shows them, shared by a fleet's agents.
 *
 * <p>On Linux it reads {@code /proc}, because {@link ProcessHandle} shows no limits, counts zombies as alive, and
 * derives start times from a boot time that moves with the clock.
 */
public final class ProcessTable {
    /**
     * A process. Its id and start together are never reused within one boot.
     *
     * @param mark its limit on resident memory in kilobytes, or 0 if it has none; see {@link ProcessTree}
     */
    record Entry(long pid, long parent, long start, long mark) {
        boolean isSameProcess(Entry other) {
            return pid == other.pid && start == other.start;
        }
    }

    private static final File PROC = new File("/proc");
    static final boolean HAS_PROC = PROC.isAbsolute() && new File(PROC, "self/stat").isFile();
    private static final String BOOT =
            read("sys/kernel/random/boot_id").orElse("unknown").strip();

    /** Without /proc a scan cannot skip the processes that it knows, so it is made less often. */
    private static final long MAX_AGE = Duration.ofMillis(HAS_PROC ? 40 : 500).toNanos();

    /** After this long a process is not read again, but only seen to be still listed. */
    private static final long SETTLED = Duration.ofSeconds(2).toNanos();

    private final ReentrantLock scanning = new ReentrantLock();
    private Map<Long, Long> firstSeen = Map.of();
    private volatile Map<Long, Entry> entries = Map.of();
    private volatile long scannedAt = System.nanoTime() - SETTLED;

    /** Names this boot of the machine. */
    static String boot() {
        return BOOT;
    }

    /** The live process with this id. */
    static Optional<Entry> find(long pid) {
        if (!HAS_PROC) {
            return ProcessHandle.of(pid).flatMap(ProcessTable::entry);
        }
        return read(pid + "/stat").flatMap(stat -> parse(pid, stat));
    }

    static boolean isAlive(Entry process) {
        return find(process.pid()).filter(process::isSameProcess).isPresent();
    }

    /** The table of a moment ago. It never waits for another thread's scan. */
    Map<Long, Entry> recent() {
        if (System.nanoTime() - scannedAt > MAX_AGE && scanning.tryLock()) {
            try {
                scan();
            } finally {
                scanning.unlock();
            }
        }
        return entries;
    }

    /** The table as it is now. */
    Map<Long, Entry> current() {
        long asked = System.nanoTime();
        scanning.lock();
        try {
            if (scannedAt - asked <= 0) {
                scan();
            }
            return entries;
        } finally {
            scanning.unlock();
        }
    }

    private void scan() {
        long now = System.nanoTime();
        Map<Long, Entry> found = new HashMap<>();
        Map<Long, Long> seen = new HashMap<>();
        String[] names = HAS_PROC ? PROC.list() : null;
        if (names == null) {
            ProcessHandle.allProcesses().forEach(handle -> entry(handle).ifPresent(e -> found.put(e.pid(), e)));
        } else {
            Map<Long, Entry> known = now - scannedAt < SETTLED ? entries : Map.of();
            for (String name : names) {
                if (Character.isDigit(name.charAt(0))) {
                    long pid = Long.parseLong(name);
                    long since = firstSeen.getOrDefault(pid, now);
                    seen.put(pid, since);
                    Optional.ofNullable(now - since > SETTLED ? known.get(pid) : null)
                            .or(() -> find(pid))
                            .ifPresent(entry -> found.put(pid, entry));
                }
            }
        }
        firstSeen = seen;
        entries = found;
        scannedAt = now;
    }

    private static Optional<Entry> entry(ProcessHandle handle) {
        long parent = handle.parent().map(ProcessHandle::pid).orElse(0L);
        return handle.info()
                .startInstant()
                .map(Instant::toEpochMilli)
                .map(start -> new Entry(handle.pid(), parent, start, 0));
    }

    /** See proc(5). The program's name, in brackets, may itself hold brackets and spaces. */
    private static Optional<Entry> parse(long pid, String stat) {
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 24);
        if (fields.length < 24 || fields[0].equals("Z") || fields[0].equals("X")) {
            return Optional.empty();
        }
        long mark = Math.max(0, Long.parseUnsignedLong(fields[22])) >> 10;
        return Optional.of(new Entry(pid, Long.parseLong(fields[1]), Long.parseLong(fields[19]), mark));
    }

    private static Optional<String> read(String path) {
        try (FileInputStream in = new FileInputStream(new File(PROC, path))) {
            return Optional.of(new String(in.readNBytes(1024), ISO_8859_1));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
