package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.places;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tandem.repograph.SkippedFile.Cause;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FindingFilesTest {
    @TempDir
    Path root;

    @Test
    void listsLinksAndFollowsNone(@TempDir Path outside) throws IOException {
        Repo repo = Repo.plain(root, "//- loop/ok.py\ndef fine(): pass");
        Files.createSymbolicLink(repo.path("loop/self"), Path.of("."));
        Files.createSymbolicLink(repo.path("dangling.py"), Path.of("nowhere"));
        Files.createSymbolicLink(
                repo.path("out.py"), Files.writeString(outside.resolve("x.py"), "def foreign(): pass"));

        RepoGraph graph = repo.git("init", "-q").open();

        assertThat(places(graph, "fine")).containsExactly("loop/ok.py:1");
        assertThat(graph.search("foreign").items()).isEmpty();
        assertThat(graph.refresh().skipped())
                .extracting(SkippedFile::path, SkippedFile::cause)
                .containsExactly(
                        tuple("dangling.py", Cause.LINK), tuple("loop/self", Cause.LINK), tuple("out.py", Cause.LINK));
    }

    @Test
    void obeysANestedIgnoreFileWithOrWithoutGit() {
        Repo repo = Repo.plain(
                root,
                "//- site/.gitignore\ngen/\n//- site/gen/x.js\nfunction made() {}\n//- gen/y.js\nfunction made() {}");

        assertThat(places(repo.open(), "made")).containsExactly("gen/y.js:1");
        assertThat(places(repo.git("init", "-q").open(), "made")).containsExactly("gen/y.js:1");
    }

    @Test
    void keepsAWorktreeInsideTheCheckoutApart() {
        Repo repo = Repo.committed(root, "//- a.py\ndef shared(): pass")
                .git("worktree", "add", "-q", ".claude/worktrees/w1");
        repo.open().index();
        Repo inner = new Repo(repo.path(".claude/worktrees/w1")).write("a.py", "def inner_only(): pass");

        assertThat(places(repo.open(), "shared")).containsExactly("a.py:1");
        assertThat(places(repo.open(), "inner_only")).isEmpty();
        assertThat(places(inner.open(), "inner_only")).containsExactly("a.py:1");
        assertThat(places(inner.open(), "shared")).isEmpty();
    }

    @Test
    void indexesPackagesNamedLikeBuildOutput() {
        RepoGraph graph = Repo.committed(root, """
                //- src/main/java/co/build/Planner.java
                class Planner {}
                //- src/main/java/co/target/Aim.java
                class Aim {}
                """).open();

        assertThat(places(graph, "Planner")).hasSize(1);
        assertThat(places(graph, "Aim")).hasSize(1);
    }

    @Test
    void keepsANonAsciiPathInTheCLocale() {
        Repo repo = Repo.committed(root, "//- enc/订单/m.py\ndef größe(): pass");
        ProcessBuilder child = Repo.java(PrintPlaces.class);
        child.environment().put("LC_ALL", "C");

        assertThat(repo.run(child)).contains("[enc/订单/m.py:1] stored [enc/订单/m.py:1]");
    }

    public static final class PrintPlaces {
        public static void main(String[] args) throws IOException {
            RepoGraph graph = RepoGraph.open(Path.of("."));
            graph.index();
            System.out.write((places(graph, "größe") + " stored " + places(RepoGraph.open(Path.of(".")), "größe"))
                    .getBytes(UTF_8));
            System.out.flush();
        }
    }

    @Test
    void readsFilesHoweverTheyWereSaved() {
        String text = "# café\n\ndef found():\n    pass\n";
        RepoGraph graph = new Repo(root)
                .write("bom.py", "\uFEFF" + text)
                .write("cr.py", text.replace('\n', '\r'))
                .write("crlf.PY", text.replace("\n", "\r\n"))
                .write("latin.py", text.getBytes(ISO_8859_1))
                .write("wide.py", text.getBytes(UTF_16))
                .open();

        assertThat(places(graph, "found"))
                .containsExactly("bom.py:3", "cr.py:3", "crlf.PY:3", "latin.py:3", "wide.py:3");
        assertThat(graph.search("café").items()).hasSize(5);
    }

    @Test
    void findsSymbolsAfterAKanjiThatEndsInTheByteOfABackslash() {
        Charset shiftJis = Charset.forName("Shift_JIS");
        RepoGraph graph = new Repo(root)
                .write("a.go", "package a\nvar x = \"表\"\nfunc zorp() {}\n".getBytes(shiftJis))
                .write("a.py", "x=\"表\"\ndef zorp(): pass\n".getBytes(shiftJis))
                .write("a.ts", "const x=\"予\"\nfunction zorp() {}\n".getBytes(shiftJis))
                .open();

        assertThat(places(graph, "zorp")).containsExactlyInAnyOrder("a.go:3", "a.py:2", "a.ts:2");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no FIFOs")
    void namesEachFileThatItCannotUseAndGoesOn() {
        Repo repo = new Repo(root)
                .write("deep.js", "function f() { return " + "(\n".repeat(20_000) + "1" + ")\n".repeat(20_000) + "; }")
                .write(
                        "deep.py",
                        IntStream.range(0, 600)
                                .mapToObj(i -> " ".repeat(i) + "if x:\n")
                                .collect(Collectors.joining()))
                .write("huge.txt", "word\n".repeat(50_000))
                .write("image.png", new byte[] {(byte) 0x89, 'P', 'N', 'G', 0, 0, 0, 13})
                .write("ok.js", "function fine() {}");
        repo.run(new ProcessBuilder("mkfifo", "pipe"));

        RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().maxFileBytes(200_000));

        assertThat(places(graph, "fine")).containsExactly("ok.js:1");
        assertThat(graph.refresh().skipped())
                .extracting(SkippedFile::path, SkippedFile::cause)
                .containsExactly(
                        tuple("deep.py", Cause.NOT_PARSED),
                        tuple("huge.txt", Cause.TOO_LARGE),
                        tuple("image.png", Cause.BINARY),
                        tuple("pipe", Cause.SPECIAL));
    }

    @Test
    void leavesAMinifiedBundlesSymbolsOutAndRanksItLast() {
        String minified = IntStream.range(0, 300)
                .mapToObj(i -> "function renderCart" + i + "(){return cart}")
                .collect(Collectors.joining());
        RepoGraph graph = new Repo(root)
                .write("app.min.js", minified)
                .write("view.js", "function renderCart() {}")
                .open();

        assertThat(graph.symbol("renderCart").items()).extracting(Symbol::path).containsExactly("view.js");
        assertThat(graph.contextBundle("render the cart").suggestedFirstReads())
                .containsExactly("view.js", "app.min.js");
    }

    @Test
    void neverIndexesStoresOrQuotesASecret() throws IOException {
        RepoGraph graph = Repo.plain(root, """
                //- .env.example
                PAYMENT_URL=walrus
                //- app.yaml
                payment:
                  password: narwhal
                  region: lapland
                """).open();
        graph.index();

        assertThat(graph.search("walrus narwhal").items()).isEmpty();
        assertThat(graph.search("PAYMENT_URL").items().get(0).kind()).isEqualTo(Hit.Kind.CONFIG_KEY);
        assertThat(graph.contextBundle("payment password").toMarkdown())
                .contains("lapland", "PAYMENT_URL")
                .doesNotContain("walrus", "narwhal");
        try (Stream<Path> stored = Files.walk(root.resolve(".tandem"))) {
            for (Path file : stored.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("walrus", "narwhal");
            }
        }
    }

    @Test
    void refusesWhatIsNoFolderOrLiesOutside() {
        assertThatThrownBy(() -> RepoGraph.open(root.resolve("none")))
                .hasMessageStartingWith("repository root does not exist: ");
        assertThatThrownBy(() -> RepoGraph.open(root).update("../x.py"))
                .hasMessageStartingWith("../x.py is not a path inside the repository");
    }
}
