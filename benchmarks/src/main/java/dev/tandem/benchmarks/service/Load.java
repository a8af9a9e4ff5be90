package dev.tandem.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Event readers, bundle clients, agents and an editor, all at once. */
final class Load {
    private static final int READERS = 200;
    private static final int CLIENTS = 32;
    private static final int AGENTS = 4;

    /** One reader in ten hangs up after this many events, again and again, and resumes by replay. */
    private static final int EVENTS_PER_VISIT = 100;

    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration LAST_EVENT_TIME = Duration.ofMinutes(2);

    private interface Step {
        void take(int round) throws IOException, InterruptedException;
    }

    private final Server server;
    private final List<String> tasks;
    private final Path root;
    private final List<Path> edited;
    private final Times bundles = new Times();
    private final Times edits = new Times();
    private final Times runs = new Times();
    private final Queue<Exception> errors = new ConcurrentLinkedQueue<>();
    private final AtomicInteger reconnections = new AtomicInteger();

    Load(Server server, List<String> tasks, Path root, List<Path> edited) {
        this.server = server;
        this.tasks = tasks;
        this.root = root;
        this.edited = edited;
    }

    /** What one reader got. */
    private record Tally(long events, long gaps, int finishedRuns) {}

    /** Whether there was no error, and every reader got every event once. */
    boolean run(Duration duration) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CountDownLatch connected = new CountDownLatch(READERS);
            List<Future<Tally>> readers = IntStream.range(0, READERS)
                    .mapToObj(n ->
                            threads.submit(() -> read(connected, n % 10 == 0 ? EVENTS_PER_VISIT : Integer.MAX_VALUE)))
                    .toList();
            if (!connected.await(LAST_EVENT_TIME.toSeconds(), TimeUnit.SECONDS)) {
                throw new IllegalStateException(connected.getCount() + " readers could not connect");
            }
            // The first run loads the tokenizer, which would take up the time that the load lasts.
            prompt();
            long deadline = System.nanoTime() + duration.toNanos();
            List<Callable<Integer>> workers = new ArrayList<>();
            IntStream.range(0, CLIENTS).forEach(n -> workers.add(() -> repeat(deadline, round -> bundle(n + round))));
            IntStream.range(0, AGENTS).forEach(n -> workers.add(() -> repeat(deadline, round -> prompt())));
            workers.add(() -> repeat(deadline, this::edit));
            threads.invokeAll(workers);
            announceEnd();
            List<Tally> tallies = new ArrayList<>();
            for (Future<Tally> reader : readers) {
                tallies.add(reader.get(LAST_EVENT_TIME.toSeconds(), TimeUnit.SECONDS));
            }
            return report(tallies);
        } finally {
            threads.shutdownNow();
        }
    }

    private int repeat(long deadline, Step step) throws InterruptedException {
        int round = 0;
        while (deadline - System.nanoTime() > 0) {
            try {
                step.take(round++);
            } catch (IOException | RuntimeException e) {
                errors.add(e);
            }
        }
        return round;
    }

    private void bundle(int number) throws IOException, InterruptedException {
        long start = System.nanoTime();
        server.bundle(tasks.get(number % tasks.size()));
        bundles.add(System.nanoTime() - start);
    }

    private String newSession() throws IOException, InterruptedException {
        return "/session/" + server.post("/session", Map.of()).path("id").asText();
    }

    private void prompt() throws IOException, InterruptedException {
        long start = System.nanoTime();
        server.post(newSession() + "/prompt_sync", Map.of("parts", List.of(Map.of("text", "Hello"))));
        runs.add(System.nanoTime() - start);
        Thread.sleep(PAUSE.toMillis());
    }

    /** Nothing else patches a session, so readers know this event for the last. */
    private void announceEnd() throws IOException, InterruptedException {
        server.send("PATCH", newSession(), Map.of());
    }

    /** Changes one file and adds another, and waits until the server knows the new one's function. */
    private void edit(int round) throws IOException, InterruptedException {
        String name = "added_by_edit_" + round;
        Files.writeString(edited.get(round % edited.size()), "\n", StandardOpenOption.APPEND);
        Files.writeString(root.resolve("edit_" + round + ".py"), "def " + name + "(): pass\n");
        long start = System.nanoTime();
        while (!server.tool("repo.symbol", Map.of("query", name)).contains("edit_" + round + ".py")) {
            if (System.nanoTime() - start > LAST_EVENT_TIME.toNanos()) {
                throw new IOException("The server never saw " + name);
            }
        }
        edits.add(System.nanoTime() - start);
        Thread.sleep(PAUSE.toMillis());
    }

    private Tally read(CountDownLatch connected, int eventsPerVisit) throws IOException, InterruptedException {
        long last = 0;
        long events = 0;
        long gaps = 0;
        int finished = 0;
        while (true) {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(server.events(last), UTF_8))) {
                connected.countDown();
                for (int taken = 0; taken < eventsPerVisit; ) {
                    String line = Objects.requireNonNull(lines.readLine(), "The server ended a stream");
                    if (line.startsWith("id: ")) {
                        long id = Long.parseLong(line.substring("id: ".length()));
                        gaps += last == 0 || id == last + 1 ? 0 : 1;
                        last = id;
                        events++;
                        taken++;
                        String data = Objects.requireNonNull(lines.readLine(), "The server ended a frame early");
                        finished += data.contains("\"session.run.finished\"") ? 1 : 0;
                        if (data.contains("\"session.updated\"")) {
                            return new Tally(events, gaps, finished);
                        }
                    }
                }
            }
            reconnections.incrementAndGet();
        }
    }

    private boolean report(List<Tally> tallies) {
        long events = tallies.stream().mapToLong(Tally::events).max().orElseThrow();
        long incomplete = tallies.stream()
                .filter(tally -> !tally.equals(new Tally(events, 0, runs.count())))
                .count();
        System.out.printf("bundles for %d clients: %s%n", CLIENTS, bundles);
        System.out.printf("edits, until an answer has them: %s%n", edits);
        System.out.printf("runs: %s%n", runs);
        System.out.printf(
                "%d events to each of %d readers, with %d reconnections; %d readers missed or repeated any%n",
                events, READERS, reconnections.get(), incomplete);
        System.out.printf("errors: %d%n", errors.size());
        errors.stream().map(Exception::toString).distinct().limit(10).forEach(System.out::println);
        return errors.isEmpty() && incomplete == 0 && runs.count() > 0 && edits.count() > 0;
    }
}
