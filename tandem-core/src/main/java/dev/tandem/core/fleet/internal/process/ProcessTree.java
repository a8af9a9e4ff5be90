package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tandem.core.fleet.internal.process.ProcessTable.Entry;
import dev.tandem.core.internal.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A process and everything that it started.
 *
 * <p>The CLIs run each shell tool in a session of its own, and when a CLI dies its tools pass to init, so the tree
 * cannot be listed afterwards. On Linux the wrapper therefore marks its descendants with a random, huge limit on
 * resident memory. The kernel has not enforced that limit since 2.4.30 (see getrlimit(2)), but hands it down through
 * every fork, exec and new session, and shows it in {@code /proc/PID/stat}. So an orphan is found even if it was born
 * while no host ran. For other systems and unwrapped programs, members are also noted as they appear: the children of
 * members. They are kept in a file for the next host:
 *
 * <pre>
 * 1 BOOT-ID
 * PID START     (the root, then a line for each other member)
 * </pre>
 */
final class ProcessTree {
    private static final String VERSION = "1";
    private static final Duration GENTLE = Duration.ofSeconds(2);
    private static final Duration FORCED = Duration.ofSeconds(20);
    private static final long PAUSE = Duration.ofMillis(5).toNanos();

    private final ProcessTable table;
    private final Path file;
    private final Optional<Entry> root;
    private final Map<Long, Entry> members = new HashMap<>();
    private final long mark;

    private ProcessTree(ProcessTable table, Path file, List<Entry> known) {
        this.table = table;
        this.file = file;
        this.mark = mark(file.resolveSibling(""));
        this.root = known.stream()
                .findFirst()
                .map(saved -> ProcessTable.find(saved.pid())
                        .filter(saved::isSameProcess)
                        .orElse(saved));
        known.stream().filter(ProcessTable::isAlive).forEach(entry -> members.put(entry.pid(), entry));
    }

    /** The mark of the tree whose files are in this folder, which has a random name: an exabyte or two, in kilobytes. */
    static long mark(Path folder) {
        long bits = UUID.nameUUIDFromBytes(folder.getFileName().toString().getBytes(US_ASCII))
                .getLeastSignificantBits();
        return (1L << 50) | (bits & ((1L << 50) - 1));
    }

    static ProcessTree of(long pid, ProcessTable table, Path file) throws IOException {
        ProcessTree tree =
                new ProcessTree(table, file, ProcessTable.find(pid).stream().toList());
        tree.save();
        return tree;
    }

    /** The tree that an earlier host saved. It is empty after a reboot, or if the file cannot be trusted. */
    static ProcessTree load(ProcessTable table, Path file) {
        List<Entry> known = List.of();
        try {
            List<String> lines = Files.readAllLines(file, US_ASCII);
            if (lines.get(0).equals(header())) {
                known = lines.stream().skip(1).map(ProcessTree::parse).toList();
            }
        } catch (IOException | IndexOutOfBoundsException | NumberFormatException e) {
            known = List.of();
        }
        return new ProcessTree(table, file, known);
    }

    Optional<Long> rootPid() {
        return root.map(Entry::pid);
    }

    boolean isRootAlive() {
        return root.filter(ProcessTable::isAlive).isPresent();
    }

    /** Notes new members, cheaply. */
    void watch() throws IOException {
        // A marked tree can be listed at any time, so it needs no watching.
        if (root.filter(entry -> entry.mark() == mark).isEmpty() && update(table.recent())) {
            save();
        }
    }

    /** Notes every member that there is now. */
    void checkpoint() throws IOException {
        if (update(table.current())) {
            save();
        }
    }

    void end() throws IOException {
        update(table.current());
        signalUntilGone(ProcessHandle::destroy, GENTLE);
        signalUntilGone(ProcessHandle::destroyForcibly, FORCED);
        if (!members.isEmpty()) {
            throw new IOException("Processes %s did not end when they were killed".formatted(members.keySet()));
        }
    }

    private void signalUntilGone(Consumer<ProcessHandle> signal, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!members.isEmpty() && System.nanoTime() - deadline < 0) {
            for (Entry member : members.values()) {
                // A handle checks its own start time when it signals, so take it first and prove it ours second.
                ProcessHandle.of(member.pid())
                        .filter(handle -> ProcessTable.isAlive(member))
                        .ifPresent(signal);
            }
            while (members.values().stream().anyMatch(ProcessTable::isAlive) && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(PAUSE);
                update(table.recent());
            }
            update(table.current());
            members.values().removeIf(member -> !ProcessTable.isAlive(member));
        }
    }

    /** Returns whether the tree grew. */
    private boolean update(Map<Long, Entry> processes) {
        members.values().removeIf(member -> !isListed(member, processes) && !ProcessTable.isAlive(member));
        boolean grew = false;
        Set<Long> refused = new HashSet<>(Set.of(ProcessHandle.current().pid()));
        for (boolean again = true; again; ) {
            again = false;
            for (Entry process : processes.values()) {
                if (belongs(process) && !members.containsKey(process.pid()) && refused.add(process.pid())) {
                    if (ProcessTable.isAlive(process)) {
                        members.put(process.pid(), process);
                        again = true;
                        grew = true;
                    }
                }
            }
        }
        return grew;
    }

    private boolean belongs(Entry process) {
        Entry parent = members.get(process.parent());
        return (parent != null && parent.start() <= process.start()) || process.mark() == mark;
    }

    private static boolean isListed(Entry member, Map<Long, Entry> processes) {
        Entry listed = processes.get(member.pid());
        return listed != null && listed.isSameProcess(member);
    }

    private void save() throws IOException {
        StringBuilder text = new StringBuilder(header()).append('\n');
        root.ifPresent(entry -> text.append(format(entry)));
        members.values().stream()
                .filter(member -> root.filter(member::isSameProcess).isEmpty())
                .forEach(member -> text.append(format(member)));
        AtomicFiles.replace(file, text.toString().getBytes(US_ASCII));
    }

    private static String header() {
        return VERSION + " " + ProcessTable.boot();
    }

    private static String format(Entry entry) {
        return entry.pid() + " " + entry.start() + "\n";
    }

    private static Entry parse(String line) {
        String[] fields = line.split(" ", 2);
        return new Entry(Long.parseLong(fields[0]), 0, Long.parseLong(fields[1]), 0);
    }
}
