package dev.tandem.benchmarks.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.benchmarks.localization.Mirrors;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Git;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.history.HistoryReader;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Indexer;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.store.SharedCache;
import dev.tandem.repograph.internal.text.Lazy;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Indexes past states of a repository straight from git's objects, which is far quicker than checking each out. */
public final class Replay implements AutoCloseable {
    private static final int MAX_FILE_BYTES = 2 << 20;

    private final Path clone;
    private final Indexer indexer;
    private final Process objects;
    private final InputStream answers;
    private final Map<String, Entry> entries = new HashMap<>();
    private History history = History.NONE;

    public Replay(Path clone, Path cacheFolder) throws IOException {
        this.clone = clone;
        Languages languages = Languages.load(Replay.class.getClassLoader());
        SharedCache cache = new SharedCache(cacheFolder, languages.fingerprint());
        indexer = new Indexer(
                languages, new Indexer.Settings(MAX_FILE_BYTES, 1, Optional.of(cache), (done, total) -> {}));
        objects = new ProcessBuilder("git", "cat-file", "--batch-command")
                .directory(clone.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        answers = new BufferedInputStream(objects.getInputStream());
    }

    public Corpus corpus(String commit) {
        Graph graph = graph(commit);
        History past = history(commit);
        return new Corpus(
                graph, new Lazy<>(() -> new Timeline(past, graph.snapshot().paths())));
    }

    private Graph graph(String commit) {
        List<Entry> listing = new ArrayList<>();
        Map<String, String> blobs = new HashMap<>();
        for (String line : Mirrors.git(clone, "ls-tree", "-r", "-z", commit).split("\0", -1)) {
            if (line.startsWith("100")) {
                String path = line.substring(line.indexOf('\t') + 1).intern();
                String blob = line.substring(line.indexOf("blob ") + "blob ".length(), line.indexOf('\t'))
                        .intern();
                blobs.put(path, blob);
                listing.add(entries.computeIfAbsent(blob + path, key -> entry(path, blob)));
            }
        }
        listing.sort(Comparator.comparing(Entry::path));
        return new Graph(indexer.index(listing, (path, maxBytes) -> read(blobs.getOrDefault(path, ""))), 1);
    }

    /** The blob's id stands in for the file's time, so that the indexer sees exactly which files changed. */
    private Entry entry(String path, String blob) {
        try {
            return new Entry(path, Entry.Kind.FILE, ask("info", blob), HexFormat.fromHexDigitsToLong(blob, 0, 16), 0);
        } catch (IOException e) {
            return new Entry(path, Entry.Kind.UNREADABLE, 0, 0, 0);
        }
    }

    private History history(String commit) {
        history = HistoryReader.read(new Git(clone), commit, false, history);
        return history;
    }

    private synchronized byte[] read(String blob) throws IOException {
        byte[] content = answers.readNBytes(ask("contents", blob));
        answers.skipNBytes(1);
        return content;
    }

    /** Reads the header of git's answer, and gives the blob's size. */
    private synchronized int ask(String command, String blob) throws IOException {
        objects.getOutputStream().write((command + " " + blob + "\n").getBytes(UTF_8));
        objects.getOutputStream().flush();
        StringBuilder header = new StringBuilder();
        for (int c; (c = answers.read()) > '\n'; ) {
            header.append((char) c);
        }
        if (header.indexOf(" blob ") < 0) {
            throw new IOException("The clone lacks " + blob);
        }
        return Integer.parseInt(header.substring(header.lastIndexOf(" ") + 1));
    }

    @Override
    public void close() {
        objects.destroy();
    }
}
