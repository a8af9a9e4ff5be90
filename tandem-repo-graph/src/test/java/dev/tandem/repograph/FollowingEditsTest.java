package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.places;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.tool.ToolRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here refreshes or waits: each query follows its change at once. */
class FollowingEditsTest {
    private static final String START =
            "//- .gitignore\nout/\n*.log\n//- a.py\ndef old(): pass\n//- out/made.py\ndef made(): pass";

    @TempDir
    Path root;

    private Repo repo;
    private RepoGraph graph;

    private void open(Repo filled) {
        repo = filled;
        watch(repo.open());
    }

    /** The second query starts the watches. */
    private void watch(RepoGraph opened) {
        graph = opened;
        graph.paths();
        graph.paths();
    }

    @AfterEach
    void close() {
        graph.close();
    }

    private void expect(String name, String... paths) {
        assertThat(places(graph, name))
                .containsExactly(Stream.of(paths).map(path -> path + ":1").toArray(String[]::new));
    }

    @Test
    void everyQuerySeesANewFileAndARenamedSymbol() throws Exception {
        open(Repo.committed(root, START));
        repo.write("a.py", "def renamed(): pass");
        expect("old");
        repo.write("new.py", "def brand(): pass");
        assertThat(graph.paths()).contains("new.py");
        repo.write("user.py", "from new import brand\nbrand()");
        assertThat(Repo.paths(graph.impact(List.of("new.py")).directlyAffected()))
                .containsExactly("user.py");
        repo.write("zebra.py", "def stripes(): pass");
        assertThat(graph.contextBundle("stripes").suggestedFirstReads()).containsExactly("zebra.py");
        repo.write("yak.py", "def wool(): pass");
        assertThat(graph.tools()
                        .get(2)
                        .execute(ToolRequest.of("{\"query\":\"wool\"}"))
                        .output())
                .contains("yak.py");
        repo.write("gnu.py", "");
        assertThat(graph.summary().files()).isEqualTo(7);
    }

    @Test
    void seesChangesBeforeAndWhileTheWatchesStart() {
        repo = Repo.committed(root, START);
        graph = repo.open();
        for (String name : List.of("first", "second", "third")) {
            repo.write(name + ".py", "def " + name + "(): pass");
            expect(name, name + ".py");
        }
    }

    @Test
    void neverMissesAWriteJustBeforeTheCall() {
        open(Repo.committed(root, START));
        for (int i = 1000; i < 1300; i++) {
            repo.write("a.py", "def f" + i + "(): pass");
            expect("f" + i, "a.py");
        }
    }

    @Test
    void seesAWriteThroughAHardLinkElsewhere(@TempDir Path elsewhere) throws IOException {
        Repo start = Repo.committed(root, START);
        Path link = Files.createLink(elsewhere.resolve("link"), root.resolve("a.py"));
        open(start);
        for (int i = 0; i < 5; i++) {
            Files.writeString(link, "def f" + i + "(): pass");
            expect("f" + i, "a.py");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void followsFoldersAndIgnoreRules(boolean git) throws IOException {
        Files.createDirectories(root.resolve("empty/still/empty"));
        new Repo(root).write("logs/only.log", "");
        open(git ? Repo.committed(root, START) : Repo.plain(root, START));
        repo.write("empty/still/empty/first.py", "def pioneer(): pass");
        expect("pioneer", "empty/still/empty/first.py");
        repo.write("logs/rotate.py", "def rotate(): pass");
        expect("rotate", "logs/rotate.py");

        repo.write("x/y/one.py", "def alpha(): pass");
        expect("alpha", "x/y/one.py");
        Files.move(repo.path("x"), repo.path("z"));
        expect("alpha", "z/y/one.py");
        for (String path : List.of("z/y/one.py", "z/y", "z")) {
            Files.delete(repo.path(path));
        }
        repo.write("z/y/two.py", "def again(): pass");
        expect("again", "z/y/two.py");
        repo.write("z/y/two.py", "def later(): pass");
        expect("later", "z/y/two.py");
        Files.move(repo.path("z"), repo.path("out/z"));
        expect("later");

        repo.write(".gitignore", "");
        expect("made", "out/made.py");
        repo.write("out/z/y/two.py", "def last(): pass");
        expect("last", "out/z/y/two.py");
    }

    @Test
    void followsGitsOwnFiles(@TempDir Path outside) throws IOException {
        open(Repo.committed(root, START));
        repo.git("add", "-f", "out/made.py");
        expect("made", "out/made.py");
        repo.write("out/made.py", "def forced(): pass");
        expect("forced", "out/made.py");

        repo.write("loose.py", "def loose(): pass");
        expect("loose", "loose.py");
        repo.write(".git/info/exclude", "loose.py");
        expect("loose");
        repo.write(".git/info/exclude", "other.py");
        expect("loose", "loose.py");
        Path global = Files.writeString(outside.resolve("ignore"), "loose.py");
        repo.git("config", "core.excludesFile", global.toString());
        expect("loose");
        Files.writeString(global, "other.py");
        expect("loose", "loose.py");
    }

    @Test
    void followsCommitsAndBranches() {
        open(Repo.committed(root, START).git("branch", "before"));
        repo.write("b/b.py", "def topic(): pass").commit("Add");
        expect("topic", "b/b.py");
        repo.git("reset", "-q", "--soft", "HEAD~");
        assertThat(graph.state().commit())
                .contains(repo.ask("rev-parse", "before").strip());
        repo.commit("Add again").git("checkout", "-q", "before");
        expect("topic");
    }

    @Test
    void followsASubmoduleAndTheIgnoreFileAboveTheRoot() {
        Repo.committed(
                root.resolve("app/lib"), "//- .gitignore\ngen/\n//- util.py\nx = 1\n//- gen/g.py\ndef gen(): pass");
        repo = Repo.committed(root, "//- app/a.py\nx = 2");
        watch(RepoGraph.open(root.resolve("app")));
        repo.write("app/lib/util.py", "def inner(): pass");
        expect("inner", "lib/util.py");
        repo.git("-C", "app/lib", "add", "-f", "gen/g.py");
        expect("gen", "lib/gen/g.py");
        repo.write("app/loose.py", "def loose(): pass");
        expect("loose", "loose.py");
        repo.write(".gitignore", "loose.py");
        expect("loose");
    }

    @Test
    void followsARootThatIsReplaced() throws IOException {
        open(Repo.plain(root.resolve("live"), START));
        Repo.plain(root.resolve("next"), "//- a.py\ndef next(): pass");
        Files.move(root.resolve("live"), root.resolve("former"));
        Files.move(root.resolve("next"), root.resolve("live"));
        expect("next", "a.py");
    }

    @Test
    void survivesMoreChangesThanTheSystemWillList() {
        open(Repo.committed(root, START));
        for (int i = 0; i < 600; i++) {
            repo.write(i + ".log", "");
        }
        repo.write("last.py", "def straggler(): pass");
        expect("straggler", "last.py");
    }

    @Test
    void aCancelledQueryLosesNoChange() {
        AtomicBoolean cancel = new AtomicBoolean();
        repo = Repo.committed(root, START);
        watch(RepoGraph.open(root, RepoOptions.defaults().progress((done, total) -> {
            if (cancel.getAndSet(false)) {
                Thread.currentThread().interrupt();
            }
        })));
        repo.write("a.py", "def kept(): pass");
        cancel.set(true);
        assertThatThrownBy(() -> graph.symbol("kept")).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        expect("kept", "a.py");
    }

    @Test
    void scansWhereItCannotWatch() {
        open(Repo.committed(root, START));
        assertThat(repo.run(Repo.java(Unwatched.class))).contains("[new.py:1] with no watcher");
    }

    /** Opens its graph as if on macOS, after a first graph has loaded the parsers for the real system. */
    static final class Unwatched {
        public static void main(String[] arguments) {
            Repo repo = new Repo(Path.of("").toAbsolutePath());
            repo.openPinned().close();
            System.setProperty("os.name", "Mac OS X");
            try (RepoGraph graph = repo.open()) {
                graph.paths();
                graph.paths();
                repo.write("new.py", "def brand(): pass");
                System.out.println(places(graph, "brand") + (watchThreads().isEmpty() ? " with no watcher" : ""));
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void watchesWithOneDaemonThreadThatEndsOnClose() throws InterruptedException {
        Set<Thread> before = watchThreads();
        open(Repo.committed(root, START));
        repo.write("new/b.py", "def moved(): pass");
        expect("moved", "new/b.py");
        List<Thread> started = watchThreads().stream()
                .filter(thread -> !before.contains(thread))
                .toList();
        assertThat(started).singleElement().matches(Thread::isDaemon);

        graph.close();

        started.get(0).join(10_000);
        assertThat(started.get(0).isAlive()).isFalse();
    }

    private static Set<Thread> watchThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("FileSystemWatchService"))
                .collect(Collectors.toSet());
    }

    @Test
    void answersAboutADeletedFileWhileAnotherThreadStoresTheIndex() throws IOException {
        open(Repo.committed(root, "//- gone.py\ndef gone(): pass\n//- test_gone.py\nfrom gone import gone\ngone()"));
        Files.delete(repo.path("gone.py"));
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 15; i++) {
                repo.write("b.py", "x = " + i);
                graph.index();
            }
        });
        do {
            assertThat(Repo.paths(graph.testTargets(List.of("gone.py")))).containsExactly("test_gone.py");
        } while (!writer.isDone());
        writer.join();
    }

    @Test
    void tellsApartOldContentsOfTheSameSize() {
        open(Repo.committed(
                root, "//- lib.py\ndef aa(): pass\n//- ua.py\nimport lib\nlib.aa()\n//- ub.py\nimport lib\nlib.bb()"));
        repo.write("lib.py", "def bb(): pass\n").commit("b").write("lib.py", "def cc(): pass\n");
        assertThat(Repo.paths(graph.impact(ImpactQuery.since("HEAD~")).directlyAffected()))
                .containsExactly("ua.py");
        assertThat(Repo.paths(graph.impact(ImpactQuery.since("HEAD")).directlyAffected()))
                .containsExactly("ub.py");
    }
}
