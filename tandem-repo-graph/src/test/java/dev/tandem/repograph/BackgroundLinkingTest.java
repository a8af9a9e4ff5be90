package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.scan.ManifestItem;
import dev.tandem.repograph.spi.LanguageProvider;
import dev.tandem.repograph.spi.Outline;
import dev.tandem.repograph.spi.SyntaxNode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundLinkingTest {
    private static final NeighborQuery CALLERS =
            NeighborQuery.of("Cache.resize").direction(Direction.IN);

    /** The thread of each attempt to resolve the probe's import. */
    private static final BlockingQueue<Thread> LINKERS = new LinkedBlockingQueue<>();

    /** A language whose files each have one import. */
    public static final class Probe implements LanguageProvider {
        @Override
        public String id() {
            return "probe";
        }

        @Override
        public List<String> extensions() {
            return List.of("probe");
        }

        @Override
        public String grammar() {
            return "python";
        }

        @Override
        public void read(SyntaxNode root, Outline outline) {
            outline.addImport("other", root);
        }

        @Override
        public List<String> importedPaths(String importingPath, String target) {
            LINKERS.add(Thread.currentThread());
            return List.of();
        }
    }

    private Repo repo;
    private RepoOptions options;

    @BeforeEach
    void addTheProbe(@TempDir Path root, @TempDir Path classes) throws IOException, InterruptedException {
        LINKERS.clear();
        repo = Repo.plain(root, Repo.SHOP).write("a.probe", "x");
        new Repo(classes).write("META-INF/services/" + LanguageProvider.class.getName(), Probe.class.getName());
        URL[] path = {classes.toUri().toURL()};
        options = RepoOptions.defaults()
                .classLoader(new URLClassLoader(path, getClass().getClassLoader()));
        // A file that is read within a clock tick of its last edit is read again, which makes a new state.
        Entry last = Workspace.at(root).stat("a.probe").orElseThrow();
        while (!ManifestItem.skipped(last, Instant.now(), SkippedFile.Cause.BINARY)
                .settled()) {
            Thread.sleep(10);
        }
    }

    private static Thread startPass(RepoGraph graph) throws InterruptedException {
        graph.paths();
        graph.paths();
        Thread linker = LINKERS.poll(1, TimeUnit.MINUTES);
        assertThat(linker).isNotNull().isNotSameAs(Thread.currentThread());
        return linker;
    }

    @Test
    void afterAPassAQueryLinksNothingAndAnswersTheSame() throws Exception {
        List<Neighbor> expected;
        try (RepoGraph pinned = RepoGraph.open(repo.root(), options.pinned())) {
            expected = pinned.neighbors(CALLERS).items();
            assertThat(LINKERS).containsOnly(Thread.currentThread());
        }
        LINKERS.clear();
        try (RepoGraph graph = RepoGraph.open(repo.root(), options)) {
            startPass(graph).join();
            LINKERS.clear();

            assertThat(graph.neighbors(CALLERS).items()).hasSize(4).isEqualTo(expected);
            assertThat(LINKERS).isEmpty();
        }
    }

    @Test
    void closingEndsThePass() throws Exception {
        Thread linker;
        try (RepoGraph graph = RepoGraph.open(repo.root(), options)) {
            linker = startPass(graph);
        }
        assertThat(linker.isAlive()).isFalse();
    }

    @Test
    void thereIsNoPassForAPinnedGraphOrBetweenEdits() {
        try (RepoGraph pinned = RepoGraph.open(repo.root(), options.pinned());
                RepoGraph edited = RepoGraph.open(repo.root(), options)) {
            for (int i = 0; i < 10; i++) {
                repo.write("notes.txt", "edit " + i);
                pinned.paths();
                edited.paths();
            }
        }
        assertThat(LINKERS).isEmpty();
    }
}
