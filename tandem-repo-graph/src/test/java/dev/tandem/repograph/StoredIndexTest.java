package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.places;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.index.Indexer;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.live.Tracker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredIndexTest {
    @TempDir
    Path root;

    @Test
    void writesOnlyWhenAskedAndKeepsTheIndexOutOfGit() {
        Repo repo = Repo.committed(root, Repo.SHOP);
        RepoGraph graph = repo.open();
        graph.refresh();
        assertThat(root.resolve(".tandem")).doesNotExist();

        TreeState state = graph.index().state();
        assertThat(repo.open().summary()).returns(0, IndexSummary::parsedFiles).returns(state, IndexSummary::state);
        assertThat(root.resolve(".tandem/repo-graph.json"))
                .content()
                .contains("\"target_file\":\"src/main/java/co/Cache.java\"", "leaves_out");

        repo.write(".tandem/agent/reviewer.md", "Review.");
        assertThat(repo.ask("status", "--porcelain", "-uall")).isEqualTo("?? .tandem/agent/reviewer.md\n");
    }

    @Test
    void answersRightWhateverHappensToItsFiles() throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP).write("x.py", "x = 1").commit("Resize the cache");
        RepoGraph graph = repo.open();
        graph.index();
        String right = graph.contextBundle("resize the cache").toMarkdown();
        Random random = new Random(1);
        for (Path file : storedFiles()) {
            byte[] whole = Files.readAllBytes(file);
            for (int i = 0; i < 6; i++) {
                byte[] damaged = i == 0 ? Arrays.copyOf(whole, whole.length / 2) : whole.clone();
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
                Files.write(file, damaged);

                RepoGraph reopened = repo.open();
                assertThat(reopened.contextBundle("resize the cache").toMarkdown())
                        .isEqualTo(right);
                assertThat(reopened.summary().isFullRescan())
                        .as("%s was distrusted", file)
                        .isTrue();
            }
            Files.write(file, whole);
        }
    }

    @Test
    void readsAfreshWhenAnIndexWithRightChecksumsMakesNoSense() throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP);
        RepoGraph.index(root, RepoOptions.defaults().threads(1));
        Path segment = storedFiles().stream()
                .filter(file -> file.toString().endsWith(".segment"))
                .findFirst()
                .orElseThrow();
        byte[] whole = Files.readAllBytes(segment);
        Random random = new Random(1);
        int mended = 0;
        for (int i = 0; i < 60; i++) {
            byte[] forged = whole.clone();
            forged[8 + random.nextInt(whole.length - 8)] ^= (byte) (1 + random.nextInt(255));
            CRC32C checksum = new CRC32C();
            checksum.update(forged, 8, forged.length - 8);
            Files.write(
                    segment,
                    ByteBuffer.wrap(forged).putInt(4, (int) checksum.getValue()).array());

            RepoGraph graph = repo.openPinned();
            IndexSummary opening = graph.summary();
            assertThat(graph.impact(graph.paths()).state().isStale()).isFalse();
            assertThat(graph.contextBundle("resize the cache").toMarkdown()).contains("Cache.java");
            mended += graph.summary().equals(opening) ? 0 : 1;
        }
        assertThat(mended).isPositive();
    }

    @Test
    void aBugInAQueryIsNotBlamedOnTheIndex() {
        Repo.plain(root, Repo.SHOP);
        RepoGraph.index(root, RepoOptions.defaults());
        Indexer.Settings settings = new Indexer.Settings(1 << 20, 1, Optional.empty(), (done, total) -> {});
        Tracker tracker =
                new Tracker(Workspace.at(root), Languages.load(getClass().getClassLoader()), settings, false, true);

        assertThatThrownBy(() -> tracker.ask(view -> view.snapshot().path(-1)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(tracker.loadError()).isEmpty();
        assertThat(tracker.latestSummary().parsedFiles()).isZero();
    }

    @Test
    void distrustsAnIndexThatCameWithTheRepository() {
        Repo repo = Repo.committed(root, Repo.SHOP);
        assertThat(RepoGraph.index(root, RepoOptions.defaults()).isFullRescan()).isTrue();
        assertThat(RepoGraph.index(root, RepoOptions.defaults()))
                .returns(false, IndexSummary::isFullRescan)
                .returns(0, IndexSummary::parsedFiles);

        repo.git("add", "--force", ".tandem");

        assertThat(repo.open().summary().isFullRescan()).isTrue();
    }

    @Test
    void distrustsAnIndexFromAnotherFolder(@TempDir Path other) throws IOException {
        Repo.plain(root, Repo.SHOP).open().index();
        Repo.plain(other, Repo.SHOP);
        Files.move(root.resolve(".tandem"), other.resolve(".tandem"));

        assertThat(RepoGraph.open(other).summary().isFullRescan()).isTrue();
    }

    @Test
    void namesTheStoreWhenItCannotWriteAndStillAnswers() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).write(".tandem", "a file").open();

        assertThatThrownBy(graph::index)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("failed to write index store " + graph.root());
        assertThat(places(graph, "Cache")).hasSize(1);
    }

    @Test
    void letsWritersTakeTurnsWhileAReaderSeesWholeIndexes() throws Exception {
        Repo repo = Repo.plain(root, Repo.SHOP);
        repo.open().index();
        List<Process> writers = List.of(start(40), start(40));
        do {
            IndexSummary seen = repo.open().summary();
            assertThat(seen.isFullRescan()).as("the stored index was unusable").isFalse();
        } while (writers.stream().anyMatch(Process::isAlive));

        assertThat(writers).extracting(Process::exitValue).containsOnly(0);
    }

    private Process start(int rounds) throws IOException {
        return Repo.java(Writer.class, "" + rounds)
                .directory(root.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Stores the index again and again, with a change between. */
    public static final class Writer {
        public static void main(String[] args) throws IOException {
            RepoGraph graph = RepoGraph.open(Path.of("."));
            graph.index();
            for (int round = 1; round < Integer.parseInt(args[0]); round++) {
                Files.writeString(Path.of("w" + ProcessHandle.current().pid() + ".txt"), "round " + round);
                graph.index();
            }
        }
    }

    private List<Path> storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve(".tandem"))) {
            return files.filter(file -> file.toString().matches(".*(repo-index\\.json|\\.segment|\\.history)"))
                    .sorted()
                    .toList();
        }
    }
}
