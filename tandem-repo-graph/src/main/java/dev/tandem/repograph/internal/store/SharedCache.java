package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.TermTable;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A folder of segments and histories that any number of processes share without locks: each file is immutable or
 * replaced whole. A fault here costs time, never an answer, so it is only logged.
 */
public final class SharedCache {
    private static final System.Logger LOG = System.getLogger(SharedCache.class.getName());
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_FILES = 4000;

    /** The folder may hold other things of the host's, which are never touched. */
    private static final Pattern OUR_FILE =
            Pattern.compile("[0-9a-f]{16}-[0-9a-f]{16}\\.(segment|history)|[0-9a-f-]{36}\\.tmp");

    private final Path folder;
    private final String prefix;

    /** Files made under another {@code fingerprint} of the languages are not seen, and age out. */
    public SharedCache(Path folder, String fingerprint) {
        this.folder = folder.resolve("repo-graph");
        this.prefix = ContentKey.nameFor((ChecksummedFile.VERSION + fingerprint).getBytes(UTF_8)) + "-";
    }

    /** Passes every content that the cache has now, and few others. */
    public Predicate<ContentKey> contents() {
        TermTable hints = new TermTable();
        for (Path file : segmentFiles()) {
            try {
                Arrays.stream(hints(file)).forEach(hints::add);
            } catch (IOException e) {
                LOG.log(Level.DEBUG, "Passing over " + file, e);
            }
        }
        return key -> hints.find(Segment.hint(key)) != TermTable.ABSENT;
    }

    /** Segments that hold as many of the contents as the cache has, and nothing else. */
    public List<Segment> find(Set<ContentKey> keys) {
        Set<ContentKey> missing = new HashSet<>(keys);
        Set<Integer> hints = keys.stream().map(Segment::hint).collect(Collectors.toSet());
        List<Segment> found = new ArrayList<>();
        SegmentBuilder extracts = new SegmentBuilder();
        for (Path file : segmentFiles()) {
            try {
                if (!missing.isEmpty() && Arrays.stream(hints(file)).anyMatch(hints::contains)) {
                    Segment segment = new Segment(ChecksummedFile.read(file));
                    List<ContentKey> held =
                            segment.documents().stream().map(Document::key).toList();
                    if (missing.containsAll(held)) {
                        found.add(segment);
                    } else {
                        extracts.addAll(segment, missing::contains);
                    }
                    held.stream().filter(missing::remove).forEach(key -> hints.remove(Segment.hint(key)));
                    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
                }
            } catch (IOException | CorruptIndexException e) {
                LOG.log(Level.DEBUG, "Passing over " + file, e);
            }
        }
        found.addAll(extracts.finish());
        return found;
    }

    public void addAll(List<Segment> segments) {
        segments.forEach(segment -> write(segment.fileName(), segment.bytes()));
        evict();
    }

    /** The history last stored for a repository, whichever worktree stored it. */
    public Optional<ByteBuffer> history(String repository) {
        try {
            return Optional.of(ChecksummedFile.read(folder.resolve(prefix + historyName(repository))));
        } catch (IOException | CorruptIndexException e) {
            return Optional.empty();
        }
    }

    public void putHistory(String repository, ByteBuffer history) {
        write(historyName(repository), history);
    }

    private static String historyName(String repository) {
        return ContentKey.nameFor(repository.getBytes(UTF_8)) + ".history";
    }

    private void write(String name, ByteBuffer payload) {
        try {
            ChecksummedFile.write(StateFolders.create(folder).resolve(prefix + name), payload);
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Cannot write to the cache in " + folder, e);
        }
    }

    private List<Path> segmentFiles() {
        return newestFirst().stream()
                .map(Cached::file)
                .filter(file -> {
                    String name = String.valueOf(file.getFileName());
                    return name.startsWith(prefix) && name.endsWith(".segment");
                })
                .toList();
    }

    private static int[] hints(Path file) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            in.skipNBytes(ChecksummedFile.HEADER_BYTES);
            IntList hints = new IntList();
            for (int left = in.readInt(); left > 0; left--) {
                hints.add(in.readInt());
            }
            return hints.toArray();
        }
    }

    private void evict() {
        AtomicFiles.removeAbandonedDrafts(folder);
        long bytes = 0;
        int files = 0;
        for (Cached cached : newestFirst()) {
            bytes += cached.size();
            if (++files > MAX_FILES || bytes > MAX_BYTES) {
                try {
                    Files.deleteIfExists(cached.file());
                } catch (IOException e) {
                    LOG.log(Level.DEBUG, "Cannot evict " + cached.file(), e);
                }
            }
        }
    }

    private List<Cached> newestFirst() {
        try {
            return Folders.list(folder).stream()
                    .filter(file ->
                            OUR_FILE.matcher(String.valueOf(file.getFileName())).matches()
                                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .map(file -> new Cached(
                            file, file.toFile().length(), file.toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Cached::usedMillis).reversed())
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private record Cached(Path file, long size, long usedMillis) {}
}
