package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.paths;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each case sets twins side by side, so that one clue decides. A tie would go to the first path. */
class RankingTest {
    private static final String TWINS = "//- a.py\nvalue = 1\n//- b.py\nvalue = 1\n//- c.py\nvalue = 1";

    @TempDir
    Path root;

    @Test
    void findsATitlesWordInAnyFormButPrefersItsOwn() {
        Repo repo = Repo.plain(root, "//- a.py\n# serializer\n//- b.py\n# serialization\n//- c.py\n# serial");

        assertThat(ranked(repo, "Serialization hangs")).containsExactly("b.py", "a.py");
    }

    @Test
    void joinsATitlesWordsIntoAName() {
        Repo repo = Repo.plain(root, "//- a.py\n# date\n//- datepicker.py\n# date");

        assertThat(ranked(repo, "The date picker hangs")).containsExactly("datepicker.py", "a.py");
    }

    @Test
    void prefersLogicToTheDocsOfIt() {
        Repo repo = Repo.plain(root, """
                //- a.py
                def run(order):
                    \"""
                    if refund: send(refund)
                    \"""
                //- b.py
                def run(order):
                    if refund: send(refund)
                """);

        assertThat(ranked(repo, "A refund goes missing")).containsExactly("b.py", "a.py");
    }

    @Test
    void findsTheStringThatATaskQuotes() {
        RepoGraph graph = Repo.plain(root, """
                //- a.py
                fail("balance account negative stays")
                //- b.py
                fail("account balance stays negative")
                """).open();

        RankedFile first = graph.contextBundle("Crash\nError: account balance stays negative")
                .files()
                .get(0);

        assertThat(first.path()).isEqualTo("b.py");
        assertThat(descriptions(first)).contains("has a string that the task quotes");
    }

    @Test
    void readsCommitMessagesInAnyFormAndWithoutTheirTrailers() {
        Repo repo = Repo.committed(root, TWINS);
        repo.write("b.py", "value = 2").commit("Rounded the invoices");
        repo.write("a.py", "value = 2").commit("Tidy\n\nReviewed-by: Invoice Rounding\nhttps://example.com/invoice");

        assertThat(ranked(repo, "Invoice rounding")).containsExactly("b.py");
    }

    @Test
    void takesNoWordsFromADigest() {
        assertThat(ranked(Repo.plain(root, TWINS), "Broken\nSince " + "1b2c".repeat(10)))
                .isEmpty();
    }

    @Test
    void followsACitedIssueOrCommit() {
        Repo repo = Repo.committed(root, TWINS);
        repo.write("b.py", "value = 2").commit("Tidy (#412)");
        repo.write("c.py", "value = 2").commit("Tidy");
        String id = repo.ask("rev-parse", "HEAD").strip();
        repo.write("a.py", "value = 2").commit("Tidy 412 lines");

        assertThat(ranked(repo, "Broken\nSince https://example.com/shop/pull/412"))
                .containsExactly("b.py");
        assertThat(ranked(repo, "Broken\nBisected to " + id)).containsExactly("c.py");
        assertThat(descriptions(repo.open().contextBundle("#412").files().get(0)))
                .contains("changed for an issue or commit that the task cites");
    }

    @Test
    void boundsCitationsAndMessages() {
        Repo repo = Repo.committed(root, TWINS);
        String read = "Tidy (#412) early";
        repo.write("b.py", "value = 2").commit(".".repeat(1000 - read.length()) + read + " late");
        String oneShort = IntStream.range(1, 50).mapToObj(i -> " #10" + i).collect(joining());

        assertThat(ranked(repo, "early")).containsExactly("b.py");
        assertThat(ranked(repo, "late")).isEmpty();
        assertThat(ranked(repo, "Broken\n" + oneShort + " #412")).containsExactly("b.py");
        assertThat(ranked(repo, "Broken\n" + oneShort + " #99 #412")).isEmpty();
    }

    @Test
    void keepsTheHistoryOfAFileThatMovedOrChangedItsExtension() {
        Repo repo = Repo.committed(root, "//- old/cart/util.js\n1\n//- old/bill/util.js\n1\n//- view.js\n1");
        repo.write("old/cart/util.js", "2").commit("Cap discounts");
        repo.write("view.js", "2").commit("Wrap headings");
        repo.git("mv", "old", "src").git("mv", "view.js", "view.ts").commit("Move");

        assertThat(ranked(repo, "discounts")).containsExactly("src/cart/util.js");
        assertThat(ranked(repo, "headings")).containsExactly("view.ts");
    }

    @Test
    void guessesNoTestFromOrdinaryWordsAlone() {
        RepoGraph graph = Repo.plain(root, """
                //- app/plain.py
                def start(): pass
                def stop(): pass
                //- app/telling.py
                def drain_queue(): pass
                //- tests/test_other.py
                def test_it(): run("start stop drain_queue")
                """).open();

        assertThat(graph.testTargets(List.of("app/plain.py")).items()).isEmpty();
        assertThat(paths(graph.testTargets(List.of("app/telling.py")))).containsExactly("tests/test_other.py");
    }

    @Test
    void prefersTheTestThatLastChangedWithAFile() {
        Repo repo = Repo.committed(root, "//- app/core.py\n0\n//- tests/test_a.py\n0\n//- tests/test_b.py\n0");
        repo.write("app/core.py", "1").write("tests/test_a.py", "1").commit("One");
        repo.write("app/core.py", "2").write("tests/test_b.py", "1").commit("Two");

        assertThat(paths(repo.open().testTargets(List.of("app/core.py"))))
                .containsExactly("tests/test_b.py", "tests/test_a.py");
    }

    private static List<String> ranked(Repo repo, String task) {
        return repo.open().contextBundle(task).suggestedFirstReads();
    }

    private static List<String> descriptions(RankedFile file) {
        return file.evidence().stream().map(RankedFile.Evidence::description).toList();
    }
}
