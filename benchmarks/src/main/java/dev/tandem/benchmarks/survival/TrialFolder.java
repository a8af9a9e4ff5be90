package dev.tandem.benchmarks.survival;

import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.SymbolQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Where a trial takes place: a project with its stored index and a shared cache, and the check of their answers. */
record TrialFolder(Path folder, Project project) implements AutoCloseable {
    private static final String TASK = "resize keeps expired entries";
    private static final int THREADS = 3;

    static TrialFolder create(Path parent, Random random) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Files.createDirectories(parent), "survival");
        TrialFolder site = new TrialFolder(folder, Project.create(folder.resolve("project"), random));
        site.index();
        return site;
    }

    Path indexFolder() {
        return project.root().resolve(".tandem");
    }

    Path cacheFolder() {
        return folder.resolve("cache");
    }

    Path temporaryFolder() throws IOException {
        return Files.createDirectories(folder.resolve("temporary"));
    }

    RepoGraph open() {
        return RepoGraph.open(project.root(), options());
    }

    /** A graph that holds no thread between calls. */
    RepoGraph openPinned() {
        return RepoGraph.open(project.root(), options().pinned());
    }

    private RepoOptions options() {
        return RepoOptions.defaults().threads(THREADS).cacheFolder(cacheFolder());
    }

    void index() {
        try (RepoGraph graph = open()) {
            graph.index();
        }
    }

    /** Changes the project. One time in four the index goes, and half of those times the cache too. */
    void change(Random random) throws IOException, InterruptedException {
        project.change(random);
        if (random.nextInt(4) == 0) {
            delete(indexFolder());
            if (random.nextBoolean()) {
                delete(cacheFolder());
            }
        }
    }

    /** The files of the index and the cache. */
    List<Path> storedFiles() throws IOException {
        List<Path> files = new ArrayList<>(under(indexFolder()));
        files.addAll(under(cacheFolder()));
        return files.stream().filter(Files::isRegularFile).toList();
    }

    /** The answers of a graph that has no index and no cache to start from. */
    List<Object> freshAnswers() throws IOException {
        Path aside = folder.resolve("aside");
        boolean indexed = Files.exists(indexFolder());
        if (indexed) {
            Files.move(indexFolder(), aside);
        }
        try (RepoGraph graph = RepoGraph.open(project.root())) {
            return answers(graph);
        } finally {
            if (indexed) {
                Files.move(aside, indexFolder());
            }
        }
    }

    static List<Object> answers(RepoGraph graph) {
        List<Object> answers = new ArrayList<>(List.of(
                graph.state(),
                graph.paths(),
                graph.summary().skipped(),
                graph.contextBundle(TASK).files(),
                graph.contextBundle(TASK).toMarkdown(),
                graph.search("expired entries"),
                graph.symbol(SymbolQuery.of("step").limit(100)),
                graph.impact(List.of("src/co/Part0.java", "pkg/part0.py"))));
        graph.paths().forEach(path -> answers.add(graph.neighbors(NeighborQuery.of(path))));
        return answers;
    }

    /** The next graph gives a fresh one's answers, and stores an index that the one after it can use. */
    void checkNextAnswers() throws IOException {
        List<Object> fresh = freshAnswers();
        try (RepoGraph graph = open()) {
            check("the next graph", answers(graph), fresh);
            graph.index();
        }
        try (RepoGraph graph = RepoGraph.open(project.root())) {
            IndexSummary summary = graph.summary();
            if (summary.isFullRescan() || summary.parsedFiles() > 0) {
                throw new WrongAnswer("the index that was stored next is of no use");
            }
            check("the mended index", answers(graph), fresh);
        }
    }

    static void check(String who, List<Object> given, List<Object> fresh) {
        for (int i = 0; i < fresh.size(); i++) {
            if (!given.get(i).equals(fresh.get(i))) {
                throw new WrongAnswer(
                        "%s said %s%nwhere a fresh one says %s".formatted(who, given.get(i), fresh.get(i)));
            }
        }
    }

    private static List<Path> under(Path top) throws IOException {
        try (Stream<Path> all = Files.exists(top) ? Files.walk(top) : Stream.empty()) {
            return all.sorted(Comparator.reverseOrder()).toList();
        }
    }

    static void delete(Path top) throws IOException {
        for (Path path : under(top)) {
            Files.delete(path);
        }
    }

    @Override
    public void close() throws IOException {
        delete(folder);
    }
}
