package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ImpactTest {
    private static final String CACHE = "src/main/java/co/Cache.java";
    private static final String CLOCK = "src/main/java/co/Clock.java";
    private static final String SHOP = "src/main/java/co/web/Shop.java";
    private static final String CACHE_TEST = "src/test/java/co/CacheTest.java";
    private static final String SHOP_TEST = "src/test/java/co/web/ShopTest.java";

    @TempDir
    Path root;

    @Test
    void followsAChangeThroughOtherFilesAndGivesTheChain() {
        Impact impact = Repo.plain(root, Repo.SHOP).open().impact(List.of(CLOCK));

        assertThat(paths(impact.directlyAffected())).containsExactly(CACHE);
        assertThat(impact.importNeighbors().items().get(0).reason())
                .isEqualTo("Shop.shrink calls Cache.resize; Cache.resize calls Clock.now");
        assertThat(paths(impact.testTargets())).containsExactly(CACHE_TEST);
    }

    @Test
    void findsTestsThatImportNothing() {
        RepoGraph graph = Repo.plain(root, """
                //- sum.go
                package m
                func Sum() int { return 1 }
                //- sum_test.go
                package m
                func TestIt() { Sum() }
                //- src/main/java/co/Lamp.java
                package co;
                class Lamp {}
                //- src/test/java/co/LampTest.java
                package co;
                class LampTest {}
                """).open();

        assertThat(paths(graph.testTargets(List.of("sum.go")))).containsExactly("sum_test.go");
        assertThat(paths(graph.testTargets(List.of("src/main/java/co/Lamp.java"))))
                .containsExactly("src/test/java/co/LampTest.java");
        assertThat(paths(graph.testTargets(List.of("sum_test.go")))).containsExactly("sum_test.go");
    }

    @Test
    void startsFromTheSymbolsOnTheChangedLines() throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP);
        RepoGraph graph = repo.open();
        repo.replace(CACHE, "deadlines.put(key, deadline)", "deadlines.put(key, deadline + 1)");

        Impact impact = graph.impact(ImpactQuery.since("HEAD"));

        assertThat(impact.changedFiles()).containsExactly(CACHE);
        assertThat(impact.directlyAffected().items())
                .extracting(AffectedFile::reason)
                .containsExactly("Shop.open calls Cache.put");
        assertThat(paths(impact.testTargets())).contains(SHOP_TEST);
        assertThat(graph.impact(ImpactQuery.of().lines(CACHE, 10, 10)).directlyAffected())
                .isEqualTo(impact.directlyAffected());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows allows no such name")
    void findsTheUsersOfWhatWasDeletedOrRenamed() throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP);
        Files.delete(repo.path(CLOCK));
        assertThat(paths(repo.open().impact(List.of(CLOCK)).directlyAffected())).containsExactly(CACHE);

        repo.git("checkout", "-q", ".").replace(CACHE, "resize", "trim").commit("Rename a method");
        assertThat(paths(repo.open().impact(ImpactQuery.since("HEAD~1")).directlyAffected()))
                .containsExactly(SHOP, CACHE_TEST);

        Files.move(repo.path(SHOP), repo.path("Store \"1\".txt"));
        Impact moved = repo.commit("Move a file").open().impact(ImpactQuery.since("HEAD~1"));
        assertThat(moved.changedFiles()).containsExactly("Store \"1\".txt", SHOP);
        assertThat(paths(moved.testTargets())).containsExactly(SHOP_TEST);
    }

    @Test
    void listsTheDocsThatNameWhatChanged() {
        Impact impact = Repo.plain(root, Repo.SHOP).open().impact(List.of(CACHE));

        assertThat(impact.configOrDocs().items())
                .anyMatch(file -> file.path().equals("docs/caching.md") && file.line() == 2);
    }

    @Test
    void givesAShortListForAUtilityThatEverythingUses() {
        Repo repo = Repo.plain(
                root,
                "//- app/text.py\ndef pad(s): return s\n//- tests/test_text.py\nfrom app.text import pad\ndef test_pad(): pad('')");
        for (int i = 0; i < 150; i++) {
            repo.write("app/a" + i + ".py", "from app.text import pad\ndef run" + i + "(): pad('')");
            repo.write(
                    "tests/test_a" + i + ".py",
                    "from app.text import pad\nfrom app.a%s import run%<s\ndef test(): pad(run%<s())".formatted(i));
        }

        Impact impact = repo.open().impact(List.of("app/text.py"));

        assertThat(paths(impact.testTargets())).hasSize(20).first().isEqualTo("tests/test_text.py");
        assertThat(impact.testTargets().omitted()).isEqualTo(131);
        assertThat(impact.directlyAffected().items()).hasSize(20);
        assertThat(impact.directlyAffected().omitted()).isEqualTo(281);
    }

    @Test
    void takesARefAsTextAndNamesAnUnknownOne() {
        RepoGraph graph = Repo.committed(root, Repo.SHOP).open();

        assertThatThrownBy(() -> graph.impact(ImpactQuery.since("--output=made")))
                .hasMessage("git knows no commit \"--output=made\" here");
        assertThat(root.resolve("made")).doesNotExist();
    }

    @Test
    void whatABranchHasGainedSinceWeLeftItIsNoChangeOfOurs() {
        Repo repo = Repo.committed(root, "//- ours.py\na = 1\n//- theirs.py\nb = 1");
        repo.write("theirs.py", "b = 2").commit("Theirs").git("branch", "trunk").git("checkout", "-q", "HEAD~");
        RepoGraph graph = repo.write("ours.py", "a = 2").commit("Ours").open();

        for (String ref : List.of("trunk", "trunk...", "trunk...HEAD")) {
            assertThat(graph.impact(ImpactQuery.since(ref)).changedFiles()).containsExactly("ours.py");
        }
    }

    @Test
    void saysSoWhenThereIsNoRepositoryToAsk() {
        assertThatThrownBy(() -> Repo.plain(root, "//- a.py\na = 1").open().impact(ImpactQuery.since("HEAD")))
                .hasMessageStartingWith("git cannot read a repository here");
    }
}
