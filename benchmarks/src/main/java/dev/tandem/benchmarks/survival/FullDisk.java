package dev.tandem.benchmarks.survival;

import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Indexes with too little room. The graph must say so or succeed, go on answering, and leave an older index whole. */
final class FullDisk implements Fault {
    static final long MAX_DISK_BYTES = 64 << 20;
    private static final int MAX_ROOM_BYTES = 48 << 10;
    private static final int MAX_FILE_BYTES = 16 << 10;

    private final boolean fills;

    private interface Squeeze extends AutoCloseable {
        @Override
        void close() throws IOException;
    }

    /** Either fills the site's file system, which must be a small one, or limits the size of this process's files. */
    FullDisk(boolean fills) {
        this.fills = fills;
    }

    @Override
    public String strike(TrialFolder site, Random random) throws IOException, InterruptedException {
        site.change(random);
        List<Object> fresh = site.freshAnswers();
        boolean indexed = Files.exists(site.indexFolder());
        String outcome = "it fitted";
        try (Squeeze squeeze = fills ? fill(site, random) : limitFiles(random);
                RepoGraph graph = site.open()) {
            try {
                graph.index();
            } catch (UncheckedIOException e) {
                outcome = "a clear error";
                if (!String.valueOf(e.getMessage()).contains(site.indexFolder().toString())) {
                    throw new WrongAnswer("the error does not name the index: " + e);
                }
            }
            TrialFolder.check("the graph with no room", TrialFolder.answers(graph), fresh);
        }
        try (RepoGraph graph = RepoGraph.open(site.project().root())) {
            if (indexed && graph.summary().isFullRescan()) {
                throw new WrongAnswer("the older index was lost");
            }
        }
        return outcome;
    }

    private static Squeeze fill(TrialFolder site, Random random) throws IOException {
        long free = Files.getFileStore(site.folder()).getUsableSpace();
        Path ballast = site.folder().resolve("ballast");
        Files.write(ballast, new byte[Math.toIntExact(Math.max(0, free - random.nextInt(MAX_ROOM_BYTES)))]);
        return () -> Files.delete(ballast);
    }

    private static Squeeze limitFiles(Random random) throws IOException {
        String before =
                prlimit("--fsize", "--raw", "--noheadings", "--output=SOFT").strip();
        prlimit("--fsize=" + random.nextInt(MAX_FILE_BYTES) + ":");
        return () -> prlimit("--fsize=" + before + ":");
    }

    private static String prlimit(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("prlimit", "--pid=" + ProcessHandle.current().pid()));
        command.addAll(List.of(arguments));
        try {
            return Programs.run(command);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }
}
