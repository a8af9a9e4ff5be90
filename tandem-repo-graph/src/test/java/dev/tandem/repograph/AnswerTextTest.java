package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AnswerTextTest {
    @TempDir
    Path root;

    @Test
    void showsMatchingLinesWithExactOnesFirst() {
        RepoGraph graph = Repo.plain(root, """
                //- Crate.java
                class Crate { String shipDate; }
                //- CrateMapper.xml
                <select>
                  where ship_date is null
                  order by SHIP_DATE
                </select>
                //- job.sh
                mysql -pwalrus -e "select ship_date"
                """)
                .write("wide.txt", "x ".repeat(500) + "ship_date " + "y ".repeat(500))
                .openPinned();

        assertThat(graph.search("ship_date").toText(6000))
                .contains(
                        "CrateMapper.xml\n  2 where ship_date is null\n  3 order by SHIP_DATE\n",
                        "x ship_date y",
                        "mysql -p***")
                .endsWith("Not exact:\nCrate.java:1 class Crate { String shipDate; }");
        assertThat(graph.search("shipDate").items())
                .filteredOn(Hit::isExact)
                .extracting(Hit::path)
                .containsExactly("Crate.java");
        assertThat(graph.search("is null").items().get(0).isExact()).isTrue();
        assertThat(graph.search("=>").gaps().get(0)).startsWith("Only words are indexed");
    }

    @Test
    void neverPassesItsBudgetAndSaysWhatItLeftOut() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).openPinned();
        List<IntFunction<String>> answers = List.of(
                graph.search("cache")::toText,
                graph.symbol("cache")::toText,
                graph.source("Cache")::toText,
                graph.outline(".")::toText,
                graph.neighbors("Cache")::toText,
                graph.path("Shop", "Clock")::toText,
                graph.impact(List.of("Cache.java"))::toText);

        assertThat(answers).allSatisfy(answer -> {
            String whole = answer.apply(6000);
            assertThat(whole).doesNotContain("did not fit");
            assertThat(whole.lines()).doesNotHaveDuplicates();
            assertThat(answer.apply(whole.length() - 1)).contains("did not fit");
            for (int budget = 1; budget < whole.length(); budget += 7) {
                assertThat(answer.apply(budget)).hasSizeLessThanOrEqualTo(budget);
            }
        });
        assertThatIllegalArgumentException().isThrownBy(() -> answers.get(0).apply(0));
    }

    @Test
    void namesEachFileOnce() {
        RepoGraph graph = Repo.plain(root, Repo.SHOP).openPinned();

        assertThat(graph.impact(List.of("src/main/java/co/Cache.java")).toText(6000))
                .containsOnlyOnce("Shop.java")
                .containsOnlyOnce("CacheTest.java");
        assertThat(graph.neighbors("Cache").toText(6000))
                .containsOnlyOnce("Shop.java")
                .containsOnlyOnce("CacheTest.java")
                .doesNotContain(" tests ");
        assertThat(graph.symbol("Clock").toText(6000)).isEqualTo("src/main/java/co/Clock.java:3-7 class Clock");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows allows no such name")
    void letsNoFileNameStartALine() {
        RepoGraph graph = new Repo(root).write("a\nNone.py", "def odd(): pass").openPinned();

        assertThat(graph.symbol("odd").toText(6000)).hasLineCount(1);
    }
}
