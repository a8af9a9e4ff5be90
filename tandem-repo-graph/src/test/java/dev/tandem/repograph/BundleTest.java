package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleTest {
    private static final String TASK = "Cache keeps expired entries after resize";
    private static final String CACHE = "src/main/java/co/Cache.java";
    private static final String CLOCK = "src/main/java/co/Clock.java";

    private static RepoGraph shop;

    @BeforeAll
    static void open(@TempDir Path root) {
        shop = Repo.committed(root, Repo.SHOP).open();
    }

    @Test
    void leadsWithTheSourceItsLinesAndItsTest() {
        ContextBundle bundle = shop.contextBundle(TASK);

        assertThat(bundle.suggestedFirstReads().get(0)).isEqualTo(CACHE);
        assertThat(bundle.spans().get(0).symbol().orElseThrow().qualifiedName()).isEqualTo("Cache.resize");
        assertThat(bundle.testTargets().get(0).path()).isEqualTo("src/test/java/co/CacheTest.java");
        assertThat(bundle.edges())
                .anyMatch(edge -> edge.targetSymbol().orElse("").equals("Clock.now"));
        assertThat(bundle.toMarkdown()).contains("1. `" + CACHE + ":", "14\t    public void resize(int capacity) {");
    }

    @Test
    void explainsEachScoreInFallingOrder() {
        List<RankedFile> files = shop.contextBundle(BundleQuery.of(TASK).requiredFiles(List.of(CLOCK)))
                .files();

        assertThat(files).extracting(RankedFile::score).isSortedAccordingTo((a, b) -> Double.compare(b, a));
        assertThat(files.get(0).reason()).startsWith("required");
        assertThat(files.get(1).evidence())
                .extracting(RankedFile.Evidence::description)
                .anyMatch(text -> text.startsWith("defines Cache"));
        assertThat(files.get(1).evidence().stream()
                        .mapToDouble(RankedFile.Evidence::points)
                        .sum())
                .isCloseTo(shop.contextBundle(TASK).files().get(0).score(), within(1e-9));
    }

    @Test
    void ranksTestsAndDocsFirstOnlyWhenTheTaskIsAboutThem() {
        assertThat(first("Fix the flaky test that drops expired entries")).isEqualTo("src/test/java/co/CacheTest.java");
        assertThat(first("Update the docs on caching")).isEqualTo("docs/caching.md");
        assertThat(first("Raise the capacity in config/app.yaml")).isEqualTo("config/app.yaml");
        assertThat(first("drops expired entries")).isEqualTo(CACHE);
    }

    @Test
    void followsAStackTraceToItsInnermostFrameInTheRepository() {
        String trace = """
                It crashes
                java.lang.IllegalStateException
                \tat java.lang.System.nanoTime(System.java:1)
                \tat co.Clock.now(Clock.java:5)
                \tat co.web.Shop.shrink(Shop.java:13)
                """;

        assertThat(shop.contextBundle(trace).files().get(0).reason()).startsWith("in the stack trace at line 5");
        assertThat(first(trace.replace("\n", "\r\n"))).isEqualTo(CLOCK);
    }

    @Test
    void learnsFromCommitMessages(@TempDir Path root) {
        Repo repo = Repo.committed(root, "//- a.py\nvalue = 1\n//- b.py\nvalue = 1");
        repo.write("b.py", "value = 2").commit("Round invoices to whole cents");
        repo.write("a.py", "value = 2").commit("Speed up the login page");

        assertThat(repo.open()
                        .contextBundle("Invoices show a value with wrong cents")
                        .suggestedFirstReads())
                .containsExactly("b.py", "a.py");
        assertThat(RepoGraph.open(root, RepoOptions.defaults().withoutHistory())
                        .contextBundle("Invoices show wrong cents")
                        .files())
                .isEmpty();
    }

    @Test
    void staysWithinEveryBudgetAndSaysWhatItLeftOut() {
        ToIntFunction<String> words = text -> text.split("\\s+", -1).length;
        for (int budget = 1; budget < 2500; budget += 1 + budget / 8) {
            assertThat(shop.contextBundle(BundleQuery.of(TASK).budgetChars(budget))
                            .toMarkdown())
                    .hasSizeLessThanOrEqualTo(budget);
            assertThat(words.applyAsInt(shop.contextBundle(BundleQuery.of(TASK).budgetTokens(budget, words))
                            .toMarkdown()))
                    .isLessThanOrEqualTo(budget);
        }
        assertThat(shop.contextBundle(BundleQuery.of(TASK).budgetChars(300)).toMarkdown())
                .contains(CACHE, "Left out: ");
    }

    @Test
    void keepsToItsScopeAndLimit() {
        ContextBundle scoped = shop.contextBundle(BundleQuery.of(TASK).scope("./src/main/java/co/web/"));
        ContextBundle limited = shop.contextBundle(BundleQuery.of(TASK).limit(1));

        assertThat(scoped.suggestedFirstReads()).containsExactly("src/main/java/co/web/Shop.java");
        assertThat(scoped.toMarkdown()).doesNotContain("Cache.java", "CacheTest");
        assertThat(scoped.outsideScope()).isPositive();
        assertThat(limited.suggestedFirstReads()).containsExactly(CACHE);
        assertThat(limited.omittedFiles()).isPositive();
    }

    @Test
    void admitsWhatItDidNotFind() {
        assertThat(shop.contextBundle("zebra giraffe").gaps()).containsExactly("No file matches the task.");
        assertThat(shop.contextBundle(
                                BundleQuery.of("Cache.evictOldest is slow").requiredFiles(List.of("Gone.java")))
                        .gaps())
                .contains("Named in the task, but in no file: evictOldest.", "No file or folder is named Gone.java.");
    }

    @Test
    void readsTheEndsOfAHugeTask() {
        for (String filler : List.of("lorem ipsum\n", "a", "a.", "a/", "<!--", " ", "x-", "é", "(", "1.")) {
            ContextBundle bundle = shop.contextBundle(TASK + "\n" + filler.repeat(1_000_000 / filler.length()) + "!");

            assertThat(bundle.suggestedFirstReads().get(0)).isEqualTo(CACHE);
            assertThat(bundle.gaps()).contains("The task is very long; only its start and its end were read.");
        }
    }

    @Test
    void refusesABlankTask() {
        assertThatThrownBy(() -> shop.contextBundle(" \n\u00A0"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("The task is blank");
    }

    @Test
    void quotesFencesAsText(@TempDir Path root) {
        RepoGraph graph =
                new Repo(root).write("a`b.md", "# Zebra\n```\ncode\n```\n").open();

        assertThat(graph.contextBundle("zebra").toMarkdown())
                .contains("`` a`b.md:1-4 ``", "````md\n1\t# Zebra\n2\t```\n3\tcode\n4\t```\n````");
    }

    private static String first(String task) {
        return shop.contextBundle(task).suggestedFirstReads().get(0);
    }
}
