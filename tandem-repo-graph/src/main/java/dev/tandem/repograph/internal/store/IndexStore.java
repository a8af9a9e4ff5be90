package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.scan.ManifestItem;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The index in {@code .tandem}. A writer adds the parts, replaces the manifest that names them, and then removes the
 * old parts; so a reader needs no lock, and at worst starts again.
 */
public record IndexStore(Workspace workspace, String languages) {
    public static final String FOLDER = ".tandem";
    public static final String MANIFEST = FOLDER + "/repo-index.json";
    public static final String EXPORT = FOLDER + "/repo-graph.json";
    private static final String PARTS = FOLDER + "/repo-index";
    private static final String IGNORE_FILE = FOLDER + "/.gitignore";
    private static final String LOCK = "lock";
    private static final String HISTORY = ".history";
    private static final String ITEMS = ".manifest";
    private static final Pattern PART = Pattern.compile("[0-9a-f]{16}\\.(segment|history|manifest)");
    private static final int READ_ATTEMPTS = 5;

    private static final String IGNORE_RULES = """
            # Written by Tandem, to keep the repo index out of git.
            /.gitignore
            /repo-index.json
            /repo-graph.json
            /repo-index/
            """;

    /** What a stored index holds. */
    public record Stored(List<ManifestItem> items, List<Segment> segments, ByteBuffer history) {}

    /** Whether the path is one of the index's own, which are never indexed. */
    public static boolean owns(String path) {
        return path.contains(FOLDER)
                && Stream.of(MANIFEST + "/", EXPORT + "/", PARTS + "/", IGNORE_FILE + "/")
                        .anyMatch(own -> ("/" + path + "/").contains("/" + own));
    }

    /** Changes whenever an index is stored. */
    public Optional<Entry> stamp() {
        return workspace.quickStat(MANIFEST);
    }

    /** Reads the index. The exception's message says why it cannot be used. */
    public Stored load() throws IOException {
        return attempt(this::read);
    }

    /** Why {@link #load} would fail or the index be refused, as far as its manifest tells. */
    public Optional<String> whyUnusable() {
        try {
            ManifestJson unused = attempt(this::readManifest);
            refuseCommitted(workspace.list(List.of(MANIFEST)));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** An index that came with the repository may be a stranger's, and say anything. */
    public void refuseCommitted(List<Entry> listing) throws IOException {
        for (Entry entry : listing) {
            if (entry.path().equals(MANIFEST)
                    && workspace
                            .git()
                            .run("ls-files", "--error-unmatch", MANIFEST)
                            .isPresent()) {
                throw new IOException("%s is not used, because git tracks it; run git rm -r --cached %s"
                        .formatted(MANIFEST, PARTS + "*"));
            }
        }
    }

    private interface Reading<T> {
        T read() throws IOException;
    }

    private <T> T attempt(Reading<T> reading) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Optional<Entry> before = stamp();
            try {
                return reading.read();
            } catch (IOException | CorruptIndexException e) {
                if (attempt == READ_ATTEMPTS || before.equals(stamp())) {
                    String verb = e instanceof CorruptIndexException ? "decode" : "read";
                    throw new IOException(
                            "failed to %s index store %s: %s"
                                    .formatted(verb, FileNames.text(path(MANIFEST)), e.getMessage()),
                            e);
                }
            }
        }
    }

    private ManifestJson readManifest() throws IOException {
        refuseLinks();
        ManifestJson manifest = ManifestJson.decode(ChecksummedFile.readPlain(path(MANIFEST)));
        if (!manifest.root().equals(FileNames.text(workspace.root()))) {
            throw new CorruptIndexException("it was made for another folder");
        }
        if (!manifest.languages().equals(languages)) {
            throw new CorruptIndexException("it was made with other languages, or another version of them");
        }
        return manifest;
    }

    private Stored read() throws IOException {
        List<Segment> segments = new ArrayList<>();
        List<ManifestItem> items = List.of();
        ByteBuffer history = ByteBuffer.allocate(0);
        for (String part : readManifest().parts()) {
            if (!PART.matcher(part).matches()) {
                throw new CorruptIndexException("it names a file that is no part of an index");
            }
            ByteBuffer payload = ChecksummedFile.read(path(PARTS).resolve(part));
            if (part.endsWith(HISTORY)) {
                history = payload;
            } else if (part.endsWith(ITEMS)) {
                items = Manifest.decode(payload);
            } else {
                segments.add(new Segment(payload));
            }
        }
        return new Stored(items, segments, history);
    }

    /** Stores the index and the export. On failure the old index stays whole. */
    public void save(Stored index, byte[] export) {
        Map<String, ByteBuffer> parts = new LinkedHashMap<>();
        index.segments().forEach(segment -> parts.put(segment.fileName(), segment.bytes()));
        parts.put(ChecksummedFile.nameFor(index.history(), HISTORY), index.history());
        ByteBuffer items = Manifest.encode(index.items());
        parts.put(ChecksummedFile.nameFor(items, ITEMS), items);
        ManifestJson manifest =
                new ManifestJson(FileNames.text(workspace.root()), languages, List.copyOf(parts.keySet()));
        try {
            refuseLinks();
            Path folder = Folders.createPrivate(path(PARTS));
            Folders.makePrivate(folder);
            try (Closeable unused = ProcessLock.wholeFile(folder.resolve(LOCK)).acquireInterruptibly()) {
                if (!Files.exists(path(IGNORE_FILE), LinkOption.NOFOLLOW_LINKS)) {
                    AtomicFiles.replace(path(IGNORE_FILE), IGNORE_RULES.getBytes(UTF_8), folder);
                }
                for (Map.Entry<String, ByteBuffer> part : parts.entrySet()) {
                    if (!holds(folder.resolve(part.getKey()), part.getValue())) {
                        ChecksummedFile.write(folder.resolve(part.getKey()), part.getValue());
                    }
                }
                AtomicFiles.replace(path(EXPORT), export, folder);
                AtomicFiles.replace(
                        path(MANIFEST),
                        manifest.encode(index.items(), rootLabel(), System.currentTimeMillis()),
                        folder);
                removeAllBut(manifest.parts(), folder);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "failed to write index store %s: %s".formatted(FileNames.text(path(MANIFEST)), describe(e)), e);
        }
    }

    /** The name of the root folder. */
    public String rootLabel() {
        Path parent = workspace.root().getParent();
        return parent == null ? "" : FileNames.relative(parent, workspace.root());
    }

    /** Why git would see the index, if the user's own ignore file stands where ours would. */
    public Optional<String> visibilityProblem() {
        try {
            if (new String(workspace.read(IGNORE_FILE, IGNORE_RULES.length() + 1), UTF_8).equals(IGNORE_RULES)) {
                return Optional.empty();
            }
        } catch (IOException e) {
            // Then only git can tell.
        }
        boolean visible = workspace.git().run("rev-parse", "--git-dir").isPresent()
                && !Stream.of(MANIFEST, EXPORT, PARTS + "/" + LOCK).allMatch(workspace::isIgnored);
        return Optional.of(IGNORE_FILE
                        + ": add /repo-index.json, /repo-graph.json and /repo-index/ to keep the index out of git")
                .filter(problem -> visible);
    }

    /** The JDK's message is often the bare path, with the cause only in the class's name. */
    private static String describe(IOException e) {
        return e.getClass() == IOException.class
                ? String.valueOf(e.getMessage())
                : e.getClass().getSimpleName().replace("Exception", "") + " " + e.getMessage();
    }

    private static boolean holds(Path file, ByteBuffer payload) {
        try {
            return ChecksummedFile.read(file).equals(payload);
        } catch (IOException | CorruptIndexException e) {
            return false;
        }
    }

    private static void removeAllBut(List<String> parts, Path folder) throws IOException {
        for (Path file : Folders.entries(folder)) {
            String name = String.valueOf(file.getFileName());
            if ((PART.matcher(name).matches() || name.endsWith(".tmp")) && !parts.contains(name)) {
                Files.deleteIfExists(file);
            }
        }
    }

    private void refuseLinks() throws IOException {
        for (String folder : List.of(FOLDER, PARTS)) {
            if (Files.isSymbolicLink(path(folder))) {
                throw new IOException(folder + " is a link");
            }
        }
    }

    private Path path(String relative) {
        return workspace.root().resolve(relative);
    }
}
