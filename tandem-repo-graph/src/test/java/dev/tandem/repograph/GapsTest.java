package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GapsTest {
    private static final String CACHE = "src/main/java/co/Cache.java";

    @TempDir
    Path root;

    @Test
    void saysThatThereIsNoSuchNameAndOffersNearOnes() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).openPinned();

        assertThat(graph.symbol("Cahce").gaps()).containsExactly("No symbol is named Cahce. Did you mean Cache?");
        assertThat(graph.symbol("Cache::reszie").gaps().get(0)).endsWith("Did you mean Cache.resize?");
        assertThat(graph.symbol("qqqq").gaps()).containsExactly("No symbol is named qqqq.");
        assertThat(graph.search("shrnk").gaps()).containsExactly("No indexed file has \"shrnk\". Did you mean shrink?");
        assertThat(graph.neighbors("Clock.resize").gaps().get(0)).endsWith("Did you mean Cache.resize?");
        assertThat(graph.neighbors("src/main/java/co/Cahce.java").gaps())
                .containsExactly("No file or symbol is named src/main/java/co/Cahce.java. Did you mean " + CACHE + "?");
        assertThat(graph.testTargets(List.of("src/mian")).gaps())
                .containsExactly("No file or folder is named src/mian. Did you mean src/main?");
        assertThat(graph.contextBundle(BundleQuery.of("cache").requiredFiles(List.of("src/Cache.java")))
                        .gaps())
                .contains("No file or folder is named src/Cache.java. Did you mean " + CACHE + "?");
    }

    @Test
    void namesARepositoryInsideThisOne() {
        Repo repo = Repo.committed(root, Repo.SHOP);
        Repo.committed(root.resolve("nest"), "//- n.py\ndef nested(): pass");

        assertThat(repo.openPinned().symbol("nested").gaps())
                .contains("Not searched, because it is another repository: nest.");
    }

    @Test
    void tellsOtherEmptyAnswersFromATypo() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP + "//- .gitignore\nout/\n//- out/a.py\nx = 1")
                .openPinned();

        assertThat(graph.neighbors(NeighborQuery.of("shrink").relation(Relation.EXTENDS))
                        .gaps())
                .isEmpty();
        assertThat(graph.neighbors(NeighborQuery.of("cache.capacity").direction(Direction.OUT))
                        .gaps())
                .isEmpty();
        assertThat(graph.symbol(SymbolQuery.of("shrink").kind(SymbolKind.CLASS)).gaps())
                .containsExactly("The symbols of that name are of other kinds.");
        assertThat(graph.symbol(SymbolQuery.of("shrink").scope("dosc")).gaps())
                .containsExactly(
                        "The scope names a path that does not exist: dosc.",
                        "All that was found is outside the scope.");
        assertThat(graph.neighbors("src/main").gaps())
                .containsExactly("src/main is a folder; name a file or a symbol.");
        assertThat(graph.impact(List.of("out/a.py")).gaps().get(0))
                .startsWith("out/a.py is not indexed: it is ignored");
    }

    @Test
    void offersNothingOutsideTheScope() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).openPinned();

        assertThat(graph.neighbors(NeighborQuery.of("Cahce").scope("config")).gaps())
                .containsExactly("No file or symbol is named Cahce.");
    }

    @Test
    void takesABareNameForItsFileUnlessThatNameWasDeleted() throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP + "//- Clock.java\nclass Old {}");
        Files.delete(repo.path("Clock.java"));
        RepoGraph graph = repo.openPinned();
        Impact impact = graph.impact(List.of("Cache.java"));

        assertThat(impact.directlyAffected().items())
                .isNotEmpty()
                .isEqualTo(graph.impact(List.of(CACHE)).directlyAffected().items());
        assertThat(impact.gaps()).containsExactly("There is no Cache.java, so " + CACHE + " was taken for it.");
        assertThat(graph.impact(List.of("Clock.java")).changedFiles()).containsExactly("Clock.java");
        assertThat(graph.impact(List.of("Clock.java")).gaps()).isEmpty();
    }

    @Test
    void findsTheUsersOfADeletedFolder() {
        Repo repo = Repo.committed(root, Repo.SHOP).git("rm", "-rq", "src/main/java/co/web");
        Impact impact = repo.openPinned().impact(List.of("src/main/java/co/web"));

        assertThat(Repo.paths(impact.directlyAffected())).containsExactly("src/test/java/co/web/ShopTest.java");
        assertThat(impact.gaps()).isEmpty();
    }

    @Test
    void namesTheLargeFilesThatCouldHideAResult() {
        Repo.plain(root, "//- a.py\ndef a(): pass")
                .write("big.py", "from a import a\n" + "def f77(): return a()\n".repeat(10))
                .write("rows.csv", "1,2\n".repeat(100));
        RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().pinned().maxFileBytes(100));
        String code = "1 file was too large or unreadable, and so not searched: big.py.";
        String all = "2 files were too large or unreadable, and so not searched: big.py, rows.csv.";

        assertThat(graph.symbol("f77").gaps()).contains(code);
        assertThat(graph.neighbors("a").gaps()).startsWith(code);
        assertThat(graph.impact(List.of("a.py")).gaps()).startsWith(code);
        assertThat(graph.testTargets(List.of("a.py")).gaps()).startsWith(code);
        assertThat(graph.search("a").gaps()).contains(all);
        assertThat(graph.contextBundle("a").gaps()).contains(all);
        assertThat(graph.neighbors("big.py").gaps().get(0)).startsWith("big.py was skipped (too large: ");
        assertThat(graph.symbol(SymbolQuery.of("a").scope("a.py")).gaps()).isEmpty();
    }

    @Test
    void namesAnUnparsedFileOnlyIfItHasTheName() {
        RepoGraph graph = Repo.plain(
                        root,
                        "//- lamp.js\nexport function glow() {}\n//- desk.js\nexport function tidy() {}\n//- lamp.py\ndef glow(): pass")
                .write("packed.js", "glow();".repeat(400))
                .openPinned();
        String gap = "1 file mentions the name where the graph follows no code, and may hide a result.";

        assertThat(graph.symbol("glow").gaps()).containsExactly(gap);
        assertThat(graph.symbol("glow").mentions())
                .extracting(MatchedLine::path)
                .containsExactly("packed.js");
        assertThat(graph.neighbors("lamp.js").gaps()).containsExactly(gap);
        assertThat(graph.impact(List.of("lamp.js")).gaps()).containsExactly(gap);
        assertThat(graph.impact(List.of("desk.js", "lamp.py")).gaps()).isEmpty();
        assertThat(graph.neighbors("tidy").gaps()).isEmpty();
    }
}
