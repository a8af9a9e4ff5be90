package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.list;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes since a commit, in submodules and in the clones that CI makes. */
class ChangesSinceTest {
    private static final String LIBRARY = """
            //- util.py
            def helper(): return 1
            //- test_util.py
            from util import helper
            def test_helper(): helper()
            //- other.py
            x = 1
            """;

    @TempDir
    Path scratch;

    private static Impact since(Repo repo, String ref) {
        return repo.openPinned().impact(ImpactQuery.since(ref));
    }

    @Test
    void seesEachChangedFileOfASubmodule() throws IOException {
        Repo library = Repo.committed(scratch.resolve("lib"), LIBRARY);
        Repo app = Repo.committed(scratch, "//- main.py\nx = 1");
        assertThat(since(app, "HEAD").changedFiles()).isEmpty();

        library.write("util.py", "def helper(): return 2\n");
        assertThat(Repo.paths(since(app, "HEAD").testTargets())).containsExactly("lib/test_util.py");

        library.commit("Change");
        assertThat(since(app, "HEAD").changedFiles()).containsExactly("lib/util.py");

        Files.delete(library.path("util.py"));
        assertThat(Repo.paths(since(app, "HEAD").directlyAffected())).containsExactly("lib/test_util.py");
    }

    @Test
    void saysThatNothingHasChanged() {
        Impact impact = since(Repo.committed(scratch, LIBRARY), "HEAD");

        assertThat(List.of(impact.toText(6000), impact.testTargets().toText(6000)))
                .containsOnly("No file has changed.");
    }

    @Test
    void saysThatChangesAreOutsideTheScope() {
        String gap = "Files outside the scope have changed, and what depends on them is not listed.";
        ImpactQuery query = ImpactQuery.since("HEAD").scope("util.py");
        Repo repo = Repo.committed(scratch, LIBRARY).write("other.py", "x = 2\n");
        Impact impact = repo.openPinned().impact(query);

        assertThat(impact.gaps()).containsExactly(gap);
        assertThat(impact.toText(6000)).doesNotContain("No file has changed", "other.py");
        assertThat(repo.write("util.py", "y = 1\n").openPinned().impact(query).gaps())
                .contains(gap);
    }

    @ParameterizedTest
    @ValueSource(strings = {"test_new.py", "new.py", "NOTES.md"})
    void anUnrelatedNewFileChangesNoReason(String added) {
        Repo repo = Repo.committed(scratch, """
                //- util.py
                def helper(): return 1
                def other(): return 1
                //- test_util.py
                from util import helper
                def test_helper(): helper()
                """);
        repo.write("util.py", "def helper(): return 1\ndef other(): return 2\n").write(added, "x = 1\n");

        assertThat(since(repo, "HEAD").testTargets().items())
                .extracting(AffectedFile::reason)
                .contains("test_helper calls helper, but no chain to the changed lines was found");
    }

    @Test
    void theImporterOfAWhollyChangedFileIsDirectBesideAChangeToLines() {
        Repo repo = Repo.committed(scratch, """
                //- util.py
                def helper(): return 1
                //- setup_logs.py
                print(1)
                //- app.py
                import setup_logs
                """);
        repo.write("util.py", "def helper(): return 2\n").write("setup_logs.py", "print(2)\n");

        assertThat(Repo.paths(since(repo, "HEAD").directlyAffected())).containsExactly("app.py");
    }

    @Test
    void givesALongChainRatherThanAUseOfAnotherPartOfAChangedFile() {
        Repo repo = Repo.committed(scratch, """
                //- util.py
                def helper(): return 1
                def step0(): return 1
                //- test_util.py
                from util import helper
                from m5 import step5
                def test_helper(): helper()
                def test_steps(): step5()
                """);
        for (int step = 1; step <= 5; step++) {
            String below = step == 1 ? "util" : "m" + (step - 1);
            repo.write(
                    "m" + step + ".py",
                    "from %s import step%s\ndef step%s(): step%2$s()\n".formatted(below, step - 1, step));
        }
        repo.commit("Add steps");
        repo.write("util.py", "def helper(): return 1\ndef step0(): return 2\n");

        assertThat(since(repo, "HEAD").testTargets().items())
                .singleElement()
                .extracting(AffectedFile::chain, list(Edge.class))
                .extracting(Edge::target)
                .containsExactly("step5", "step4", "step3", "step2", "step1", "step0");
    }

    @Test
    void saysWhenATestUsesOnlyAnotherPartOfAChangedFile() {
        Repo repo =
                Repo.committed(scratch, LIBRARY).write("util.py", "def helper(): return 1\ndef added(): return 2\n");

        assertThat(since(repo, "HEAD").testTargets().items())
                .extracting(AffectedFile::reason, AffectedFile::confidence)
                .containsExactly(tuple(
                        "test_helper calls helper, but no chain to the changed lines was found", Confidence.INFERRED));
    }

    @Test
    void countsFilesWholeInACloneWithoutOldContents() {
        Repo clone = cloneOfTopic("--filter=blob:none").write("other.py", "x = 2");
        Impact impact = since(clone, "origin/base");

        assertThat(impact.changedFiles()).containsExactly("other.py", "util.py");
        assertThat(Repo.paths(impact.testTargets())).containsExactly("test_util.py");
        assertThat(impact.gaps()).singleElement().asString().contains("partial clone");
    }

    @Test
    void saysWhenAShallowCloneHasNoCommonCommit() {
        Impact impact = since(cloneOfTopic("--depth=1", "--no-single-branch"), "origin/base");

        assertThat(impact.changedFiles()).containsExactly("later.py", "util.py");
        assertThat(impact.gaps()).singleElement().asString().contains("shallow clone");
    }

    private Repo cloneOfTopic(String... flags) {
        Repo origin = Repo.committed(scratch.resolve("origin"), LIBRARY)
                .git("config", "uploadpack.allowFilter", "true")
                .git("branch", "topic")
                .git("checkout", "-qb", "base")
                .write("later.py", "y = 1")
                .commit("Move on")
                .git("checkout", "-q", "topic")
                .write("util.py", "def helper(): return 2\n")
                .commit("Change");
        List<String> rest = List.of(origin.root().toUri().toString(), "clone");
        new Repo(scratch)
                .git(Stream.of(List.of("clone", "-q"), List.of(flags), rest)
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return new Repo(scratch.resolve("clone"));
    }

    @Test
    void listsEveryTestThatCanReachTheChangedLines(@TempDir Path folder) throws IOException {
        Repo repo = new Repo(folder).git("init", "-q");
        repo.write("src/main/java/A0.java", "class A0 {\n@Override public int hashCode() {\nreturn 1;\n}\n}");
        repo.write(
                "src/main/java/A1.java",
                "class A1 { static void go() { java.util.Set.of(new A0()); } static void idle() {} }");
        for (int i = 2; i < 8; i++) {
            repo.write(
                    "src/main/java/A" + i + ".java",
                    "class A%s { static void go() { A%s.go(); } }".formatted(i, i - 1));
        }
        for (char name = 'A'; name <= 'Z'; name++) {
            repo.write(
                    "src/test/java/" + name + "Test.java", "class " + name + "Test { @Test void runs() { A7.go(); } }");
        }
        repo.write("src/test/java/IdleTest.java", "class IdleTest { @Test void rests() { A1.idle(); } }");
        repo.git("add", "src/main")
                .git("commit", "-qm", "Code")
                .commit("Tests")
                .replace("src/main/java/A0.java", "1", "2");

        assertThat(repo.openPinned().testTargets(ImpactQuery.since("HEAD")).items())
                .filteredOn(test -> !test.chain().isEmpty() || !test.path().endsWith("IdleTest.java"))
                .hasSize(26);
    }

    @Test
    void importingAChangedFunctionDoesNotChangeTheWholeImporter(@TempDir Path folder) {
        RepoGraph graph = Repo.plain(folder, """
                //- text.py
                def slug(): pass
                //- filters.py
                from text import slug
                def as_slug(): return slug()
                def upper(): pass
                //- test_first.py
                from filters import as_slug
                def test_it(): as_slug()
                //- test_second.py
                from filters import upper
                def test_it(): upper()
                """).openPinned();

        assertThat(Repo.paths(graph.testTargets(ImpactQuery.of().lines("text.py", 1, 1))))
                .containsExactly("test_first.py");
    }
}
