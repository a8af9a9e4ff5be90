package dev.tandem.benchmarks.survival;

import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Kills an indexer, with no chance to clean up. Half are {@code tandem-engine index}, at any moment of its life. Since
 * little of that is spent writing, the others are hosts that edit and index without a pause, a third of them as soon
 * as their files are seen to change.
 */
final class Kill implements Fault {
    private static final long HOST_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    private long commandNanos;

    @Override
    public String strike(TrialFolder site, Random random) throws IOException, InterruptedException {
        if (commandNanos == 0) {
            long started = System.nanoTime();
            command(site).waitFor();
            commandNanos = System.nanoTime() - started;
        }
        site.change(random);
        boolean isCommand = random.nextBoolean();
        Process indexer = isCommand ? command(site) : host(site, random.nextLong());
        try {
            while (indexer.waitFor(random.nextLong(isCommand ? commandNanos : HOST_NANOS), TimeUnit.NANOSECONDS)) {
                if (indexer.exitValue() != 0) {
                    throw new WrongAnswer("an indexer failed by itself, with code " + indexer.exitValue());
                }
                // It was done before its moment came, which is no kill.
                site.change(random);
                indexer = command(site);
            }
            if (!isCommand && random.nextInt(3) == 0) {
                awaitWrite(site, indexer);
            }
        } finally {
            indexer.destroyForcibly().waitFor();
        }
        boolean torn = site.storedFiles().stream().anyMatch(Kill::isDraft);
        TrialFolder.delete(site.temporaryFolder());
        return (isCommand ? "a command" : "a host") + (torn ? ", with a draft left behind" : "");
    }

    private static boolean isDraft(Path file) {
        return file.toString().endsWith(".tmp");
    }

    private static void awaitWrite(TrialFolder site, Process indexer) {
        List<String> before = parts(site);
        while (indexer.isAlive() && parts(site).equals(before)) {
            Thread.onSpinWait();
        }
    }

    private static List<String> parts(TrialFolder site) {
        String[] names = site.indexFolder().resolve("repo-index").toFile().list();
        return names == null ? List.of() : List.of(names);
    }

    private static Process command(TrialFolder site) throws IOException {
        return Programs.java(
                site,
                dev.tandem.engine.Main.class,
                "index",
                "--repo=" + site.project().root(),
                "--cache-dir=" + site.cacheFolder());
    }

    /** Returns once the host has opened its graph. */
    private static Process host(TrialFolder site, long seed) throws IOException {
        Process host = Programs.java(
                site,
                Host.class,
                site.folder().toString(),
                site.project().root().toString(),
                "" + seed);
        if (host.getInputStream().read() < 0) {
            throw new WrongAnswer("a host could not open its graph");
        }
        return host;
    }

    /** Edits and indexes until it is killed, or its parent has gone. */
    public static final class Host {
        private static final int MAX_EDITS = 20;

        private Host() {}

        public static void main(String[] args) throws IOException {
            TrialFolder site = new TrialFolder(Path.of(args[0]), new Project(Path.of(args[1])));
            Random random = new Random(Long.parseLong(args[2]));
            try (RepoGraph graph = site.open()) {
                do {
                    for (int edits = 1 + random.nextInt(MAX_EDITS); edits > 0; edits--) {
                        site.project().edit(random);
                    }
                    graph.index();
                    System.out.print('.');
                } while (!System.out.checkError());
            }
        }
    }
}
