package dev.tandem.repograph;

import static dev.tandem.repograph.internal.language.Numbered.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.ToolRequest;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphLimitsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path root;

    private RepoGraph open(String project) {
        return Repo.plain(root, project).open();
    }

    @Test
    void fileSize() {
        String largest = "abc\n".repeat((2 << 20) / 4);
        RepoGraph graph = new Repo(root)
                .write("a.txt", largest)
                .write("b.txt", largest + "x")
                .open();

        assertThat(graph.paths()).containsExactly("a.txt");
        assertThat(graph.summary().skipped())
                .extracting(SkippedFile::cause)
                .containsExactly(SkippedFile.Cause.TOO_LARGE);
        assertThatThrownBy(() -> RepoOptions.defaults().maxFileBytes(64 << 20).maxFileBytes((64 << 20) + 1))
                .hasMessageContaining("" + ((64 << 20) + 1));
    }

    @Test
    void lineLength() {
        RepoGraph graph = new Repo(root)
                .write("short.js", "var a;" + " ".repeat(1990))
                .write("wide.js", ("var a;" + " ".repeat(490) + "\n").repeat(20))
                .write("wider.js", ("var a;" + " ".repeat(500 + 50) + "\n").repeat(20))
                .write("one.js", "var a;" + " ".repeat(2000))
                .open();

        assertThat(graph.summary().skipped()).extracting(SkippedFile::path).containsExactly("one.js", "wider.js");
    }

    @Test
    void querySize() {
        assertThatThrownBy(() -> SearchQuery.of("a").limit(10_000).limit(10_001))
                .hasMessageContaining("10001");
        assertThatThrownBy(() -> NeighborQuery.of("a").depth(4).depth(5)).hasMessageContaining("5");
    }

    @Test
    void toolResults() throws Exception {
        RepoGraph graph = open(numbered(60, "//- lamp#.py\n" + "def lamp(): pass\n".repeat(2)) + "//- hub.py\n"
                + numbered(600, "def f#(): pass\n"));

        assertThat(ask(graph, "repo.symbol", "query", "lamp").path("results")).hasSize(100);
        assertThat(ask(graph, "repo.neighbors", "node_or_path", "hub.py").path("neighbors"))
                .hasSize(500);
        assertThat(ask(graph, "repo.context_bundle", "task", "lamp").path("likely_files"))
                .hasSize(50);
    }

    @Test
    void outlineEntries() throws Exception {
        RepoGraph graph = open("//- hub.py\n" + numbered(2001, "def f#(): pass\n"));

        assertThat(ask(graph, "repo.outline", "path", "hub.py").path("entries")).hasSize(2000);
    }

    @Test
    void mappedFiles() {
        RepoGraph graph = open(numbered(1001, "//- m#.py\nx = 1\n"));

        assertThat(graph.outline(".").gaps()).containsExactly("Uses were counted in 1000 of the 1001 source files.");
    }

    @Test
    void mentionedFilesRead() {
        RepoGraph graph = open("//- a.py\ndef count_all(): pass\n" + numbered(61, "//- #.tmpl\ncountAll\n"));

        assertThat(graph.symbol("count_all").gaps())
                .containsExactly("1 more file may mention the name, and was not read; search for it.");
    }

    @Test
    void filesSearchedInVain() {
        RepoGraph graph =
                open(numbered(200, "//- a#.txt\nlamp, red, lamp, red\n") + "//- z.txt\nthe red lamp is on the desk");

        assertThat(graph.search("red lamp").items()).noneMatch(Hit::isExact);
        assertThat(graph.search("red lamp").gaps()).singleElement().asString().contains("may have the exact text");
        assertThat(graph.search(SearchQuery.of("red lamp").scope("z.txt")).items())
                .singleElement()
                .matches(Hit::isExact);
    }

    private static JsonNode ask(RepoGraph graph, String name, String parameter, String value) throws Exception {
        ObjectNode arguments = JSON.createObjectNode().put(parameter, value).put("limit", 9999);
        if (name.equals("repo.context_bundle")) {
            arguments.put("budget_chars", 1_000_000);
        }
        return JSON.readTree(graph.tools().stream()
                        .filter(tool -> tool.spec().name().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .execute(ToolRequest.of(arguments.toString()))
                        .metadataJson())
                .path("structured");
    }

    @Test
    void taskSize() {
        RepoGraph graph = open("//- a.txt\nzebra");
        String head = "xyz\n".repeat(24_000 / 4);
        String tail = "xyz\n".repeat(8_000 / 4);

        assertThat(graph.contextBundle(head.substring(8) + "zebra\n" + tail + tail)
                        .files())
                .isNotEmpty();
        assertThat(graph.contextBundle(head + head + "zebra\n" + tail.substring(8))
                        .files())
                .isNotEmpty();
        assertThat(graph.contextBundle(head + "zebra\n" + tail).files()).isEmpty();
        assertThat(graph.contextBundle(words(100) + "zebra").files()).isNotEmpty();
        assertThat(graph.contextBundle(words(600) + "zebra").files()).isEmpty();
    }

    private static String words(int count) {
        StringBuilder words = new StringBuilder();
        for (int i = 0; i < count; i++) {
            words.append("qu%c%cx\n".formatted('a' + i % 26, 'a' + i / 26));
        }
        return words.toString();
    }

    @Test
    void impactBreadth() {
        RepoGraph graph =
                open("//- Lib.java\nclass Lib {}\n" + numbered(2200, "//- U#.java\nclass U# extends Lib {}\n"));

        assertThat(graph.impact(ImpactQuery.of(List.of("Lib.java")).limit(9999))
                        .directlyAffected()
                        .items()
                        .size())
                .isBetween(2000 - 1, 2100);
    }

    @Test
    void impactDepth() {
        RepoGraph graph = open(numbered(9, "//- chain#.py\nimport chain@\ndef link#(): chain@.link@()\n")
                + "//- wide.py\ndef wide(): pass\n"
                + numbered(30, "//- lead#.py\nimport wide\ndef lead#(): wide.wide()\n")
                + numbered(30, "//- user#.py\nimport lead#\nlead#.lead#()\n")
                + "//- one.py\ndef one(): pass\n//- hub.py\nimport one\ndef hub(): one.one()\n"
                + numbered(70, "//- spoke#.py\nimport hub\nhub.hub()\n"));

        assertThat(affected(graph, "chain8.py")).hasSize(4);
        assertThat(affected(graph, "wide.py"))
                .filteredOn(path -> path.startsWith("user"))
                .hasSize(24);
        assertThat(affected(graph, "one.py"))
                .filteredOn(path -> path.startsWith("spoke"))
                .hasSizeBetween(60 - 1, 60);
    }

    private static List<String> affected(RepoGraph graph, String changed) {
        Impact impact = graph.impact(ImpactQuery.of(List.of(changed)).limit(9999));
        return Stream.of(impact.directlyAffected(), impact.importNeighbors())
                .flatMap(files -> Repo.paths(files).stream())
                .distinct()
                .toList();
    }

    @Test
    void changedFilesWeighed() {
        int changed = 24 + 6;
        RepoGraph graph = open(numbered(changed, "//- m#.py\ndef f#(): pass\n//- test_m#.py\nimport m#\nm#.f#()\n"));
        List<String> paths =
                IntStream.range(0, changed).mapToObj(i -> "m" + i + ".py").toList();

        assertThat(graph.testTargets(ImpactQuery.of(paths).limit(99)).items()).hasSize(changed);
    }

    @Test
    void namesakesFollowed() {
        RepoGraph graph = open(numbered(55, "//- m#.py\ndef lamp(): own#()\ndef own#(): pass\n"));

        assertThat(graph.neighbors(NeighborQuery.of("lamp")
                                .relation(Relation.CALLS)
                                .limit(99))
                        .items())
                .hasSize(50);
    }

    @Test
    void exportedEdges() throws IOException {
        open(numbered(100, "//- lib#.py\npass\n")
                        + numbered(51, "//- user#.py\n%s").replace("%s", numbered(100, "import lib#\n")))
                .index();

        JsonNode export = JSON.readTree(root.resolve(".tandem/repo-graph.json").toFile());
        assertThat(export.path("graph_edges")).hasSize(5000);
        assertThat(export.findValue("omitted_edges").asInt()).isEqualTo(100);
    }

    @Test
    void storedFileSize() throws IOException {
        open("//- a.txt\nword").index();
        grow(root.resolve(".tandem/repo-index.json"), (1L << 30) + 1);

        assertThat(RepoGraph.open(root).summary().isFullRescan()).isTrue();
    }

    @Test
    void sharedCacheSize(@TempDir Path cache) throws IOException {
        Repo repo = Repo.plain(root, numbered(40, "//- #.txt\nfirst #\n"));
        RepoOptions options = RepoOptions.defaults().cacheFolder(cache);
        RepoGraph.open(root, options).close();
        Path model = filesIn(cache).get(0);

        Path huge = oldNamesake(model, 0);
        grow(huge, 1L << 30);
        RepoGraph.open(repo.write(numbered(40, "//- #.txt\nsecond #\n")).root(), options)
                .close();
        assertThat(huge).doesNotExist();

        for (int i = 0; i < 4000; i++) {
            oldNamesake(model, i);
        }
        RepoGraph.open(repo.write(numbered(40, "//- #.txt\nthird #\n")).root(), options)
                .close();
        assertThat(filesIn(cache)).hasSize(4000).contains(model);
    }

    private static Path oldNamesake(Path model, int number) throws IOException {
        String name = model.getFileName().toString().replaceFirst("\\p{XDigit}{8}\\.", "%08d.".formatted(number));
        return Files.setLastModifiedTime(Files.createFile(model.resolveSibling(name)), FileTime.fromMillis(0));
    }

    /** With a hole, which takes no room. */
    private static void grow(Path path, long bytes) throws IOException {
        FileTime modified = Files.getLastModifiedTime(path);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(bytes);
        }
        Files.setLastModifiedTime(path, modified);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .toList();
        }
    }
}
