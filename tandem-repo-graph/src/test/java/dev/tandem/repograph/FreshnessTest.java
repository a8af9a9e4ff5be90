package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.places;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FreshnessTest {
    @TempDir
    Path root;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java gives no change time there")
    void seesAnEditOfTheSameSizeAndTime() throws IOException {
        Repo repo = Repo.committed(root, "//- a.py\ndef aaa(): pass\n//- b.py\ndef other(): pass");
        RepoGraph graph = repo.openPinned();
        graph.index();
        FileTime time = Files.getLastModifiedTime(repo.path("a.py"));
        Files.setLastModifiedTime(repo.replace("a.py", "aaa", "bbb").path("a.py"), time);

        assertThat(graph.symbol("aaa").state().isStale()).isTrue();
        assertThat(places(repo.open(), "bbb")).containsExactly("a.py:1");
        assertThat(graph.refresh().parsedFiles()).isOne();
        assertThat(graph.symbol("bbb").state().isStale()).isFalse();
    }

    @Test
    void linksAnUnchangedFileToASymbolThatArrivesLater() {
        Repo repo = Repo.plain(
                root,
                "//- user.ts\nimport { later } from './lib';\nexport function use() { later(); }\n//- lib.ts\nexport const x = 1;");
        RepoGraph graph = repo.open();
        NeighborQuery callers = NeighborQuery.of("later").relation(Relation.CALLS);
        assertThat(graph.neighbors(callers).items()).isEmpty();

        for (String text : List.of("export function later() {}", "// A comment.\nexport function later() {}")) {
            repo.write("lib.ts", text);
            graph.update("lib.ts");
            assertThat(graph.neighbors(callers).items())
                    .extracting(Neighbor::node)
                    .containsExactly("use");
        }
    }

    @Test
    void updatesOnlyThePathsThatItIsGiven() {
        Repo repo = Repo.committed(root, "//- .gitignore\nout/");
        RepoGraph graph = repo.openPinned();
        repo.write("//- a.py\ndef made(): pass\n//- b.py\ndef made(): pass\n//- out/c.py\ndef made(): pass");

        graph.update(repo.path("a.py").toString(), "out\\c.py");

        assertThat(places(graph, "made")).containsExactly("a.py:1");
    }

    @Test
    void aPinnedGraphSaysItIsStaleAfterACommitUntilItIsRefreshed() {
        Repo repo = Repo.committed(root, "//- a.py\ndef old(): pass");
        RepoGraph reader = repo.openPinned();
        reader.index();
        repo.write("b.py", "def pulled(): pass").commit("Add");

        assertThat(reader.symbol("pulled").state().isStale()).isTrue();
        assertThat(reader.contextBundle("pulled").toMarkdown()).contains("The tree has changed since it was read");

        repo.run(Repo.java(StoredIndexTest.Writer.class, "1"));
        assertThat(places(reader, "pulled")).isEmpty();
        reader.refresh();

        assertThat(places(reader, "pulled")).containsExactly("b.py:1");
        assertThat(reader.state().isStale()).isFalse();
        assertThat(reader.state().commit())
                .contains(repo.ask("rev-parse", "HEAD").strip());
    }

    @Test
    void parsesNothingTwiceAcrossRenamesAndWorktrees(@TempDir Path cache, @TempDir Path other) throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP + "//- one.py\nx = 1\n//- two.py\nx = 2")
                .git("worktree", "add", "-q", other.resolve("w").toString());
        RepoOptions options = RepoOptions.defaults().cacheFolder(cache);
        RepoGraph graph = RepoGraph.open(root, options);
        assertThat(graph.summary().parsedFiles()).isEqualTo(9);

        Files.move(repo.path("one.py"), repo.path("uno.py"));

        assertThat(graph.refresh().parsedFiles()).isZero();
        assertThat(RepoGraph.open(other.resolve("w"), options).summary().parsedFiles())
                .isZero();
    }

    @Test
    void reportsProgressAndStaysAsItWasWhenCancelled() {
        Repo repo = new Repo(root);
        List<String> heard = new ArrayList<>();
        RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().pinned().progress((done, total) -> {
            heard.add(done + "/" + total);
            if (heard.size() == 1) {
                Thread.currentThread().interrupt();
            }
        }));
        repo.write(Repo.SHOP);

        assertThatThrownBy(graph::refresh).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(places(graph, "Cache")).isEmpty();

        graph.refresh();
        assertThat(heard).startsWith("0/7").endsWith("7/7");
        assertThat(places(graph, "Cache")).hasSize(1);
    }

    @Test
    void refusesCallsOnceClosed() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).open();
        ContextBundle earlier = graph.contextBundle("cache");
        graph.close();

        assertThatThrownBy(() -> graph.search("cache")).hasMessage("The graph is closed");
        assertThat(earlier.toMarkdown()).contains("Cache.java");
    }
}
