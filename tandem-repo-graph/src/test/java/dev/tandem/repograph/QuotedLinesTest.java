package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which lines a bundle spends its budget on. */
class QuotedLinesTest {
    private static final String TASK = "A crate of weight 9 should be too heavy";

    @TempDir
    Path root;

    @Test
    void codeComesBeforeTheLicenceAndImports() {
        String licence =
                "/*\n" + " * You may not use this file except in compliance with the licence.\n".repeat(12) + " */\n";
        RepoGraph graph = new Repo(root)
                .write(
                        "Crate.java",
                        licence + repeat(10, "import java.util.concurrent.Type%s;\n")
                                + "class Crate {\n    int weight;\n    boolean tooHeavy() { return weight > 9; }\n}\n")
                .open();

        assertThat(graph.contextBundle(BundleQuery.of(TASK).budgetChars(340)).toMarkdown())
                .contains("27\t    boolean tooHeavy() { return weight > 9; }")
                .doesNotContain("licence", "Type0");
        assertThat(graph.contextBundle(TASK).toMarkdown()).doesNotContain("licence");
    }

    @Test
    void aStretchOfALongFunctionStandsUnderItsSignatures() {
        String markdown = longFunction()
                .contextBundle(BundleQuery.of(TASK).budgetChars(1500))
                .toMarkdown();

        assertThat(markdown)
                .containsSubsequence(
                        "1\tclass Dock:\n",
                        "2\t    def load(self, crate):\n",
                        "...\n",
                        "153\t        if crate.weight > 9:");
    }

    @Test
    void everyQuotedLineIsTheFilesOwnUnderItsNumber() throws IOException {
        RepoGraph graph = longFunction();
        List<String> file = Files.readAllLines(root.resolve("yard.py"));

        for (int budget = 500; budget < 20_000; budget *= 2) {
            ContextBundle bundle = graph.contextBundle(BundleQuery.of(TASK).budgetChars(budget));
            assertThat(bundle.toMarkdown().lines().filter(line -> line.matches("\\d+\t.*")))
                    .isNotEmpty()
                    .containsExactlyElementsOf(numbers(bundle).stream()
                            .map(line -> line + "\t" + file.get(line - 1))
                            .toList());
        }
    }

    @Test
    void askingAgainGivesOtherLines() {
        RepoGraph graph = longFunction();
        BundleQuery query = BundleQuery.of(TASK).budgetChars(1500);
        ContextBundle first = graph.contextBundle(query);

        List<Integer> again = numbers(graph.contextBundle(query.seen(first.quotedLines())));

        assertThat(again)
                .hasSizeGreaterThan(20)
                .filteredOn(numbers(first)::contains)
                .as("only the signatures")
                .containsExactly(1, 2);
        assertThat(graph.contextBundle(query.seen(FileLines.parse("./yard.py"))).quotedLines())
                .isEmpty();
    }

    @Test
    void linesAreReadAsABundleWritesThem() {
        assertThat(FileLines.parse("a:b.py:10-24, 52"))
                .containsExactly(FileLines.of("a:b.py", 10, 24), FileLines.of("a:b.py", 52, 52));
        assertThat(FileLines.parse("a:b.py")).singleElement().hasToString("a:b.py");
        assertThatThrownBy(() -> FileLines.parse("a.py:24-10")).hasMessageContaining("backwards");
        assertThatThrownBy(() -> FileLines.parse("a.py:1-"))
                .hasMessageContaining("\"1-\" is no range of lines in a.py");
    }

    @Test
    void anUnsureBundleIsWideAndSaysWhatToSearchFor() {
        Repo repo = new Repo(root)
                .write("crate.py", "def too_heavy(crate):\n    if crate.weight > 9:\n        return True\n");
        IntStream.range(0, 12)
                .forEach(
                        i -> repo.write("step" + i + ".py", "def run(pallet):\n    return pallet.wobble(" + i + ")\n"));
        RepoGraph graph = repo.open();

        ContextBundle sure = graph.contextBundle(TASK);
        ContextBundle unsure = graph.contextBundle("Pallets wobble");

        assertThat(sure.files().get(0).probability()).isBetween(0.9, 0.999);
        assertThat(sure.toMarkdown())
                .containsPattern("1\\. `crate.py:1-3` 9\\d% likely")
                .doesNotContain("Search next");
        assertThat(unsure.files().get(0).probability()).isLessThan(0.35);
        assertThat(unsure.quotedLines()).hasSize(12);
        assertThat(unsure.toMarkdown()).containsPattern("Search next for: .*wobble");
    }

    @Test
    void aTemplateOrASchemaWinsWhenTheTaskIsAboutIt() {
        Repo repo = new Repo(root)
                .write(
                        "src/main/resources/templates/crateForm.html",
                        "<h2>New crate</h2><form><button type=\"submit\" th:text=\"${save}\"></button></form>")
                .write("src/main/resources/db/schema.sql", "CREATE TABLE crates (\n  id INT,\n  weight INT\n);\n");
        for (int i = 0; i < 74; i++) {
            repo.write(
                    "src/main/java/co/Step" + i + ".java",
                    "class Step%s { Object make(%sint n) { if (n > 0) { return new Object(); } return null; } }"
                            .formatted(i, i < 14 ? "Crate crate, " : ""));
        }
        RepoGraph graph = repo.open();

        assertThat(graph.contextBundle("The button on the new crate form has no text")
                        .suggestedFirstReads()
                        .get(0))
                .endsWith("crateForm.html");
        assertThat(graph.contextBundle("Add a column for a crate's cost to the database schema")
                        .suggestedFirstReads()
                        .get(0))
                .endsWith("schema.sql");
    }

    private RepoGraph longFunction() {
        return new Repo(root)
                .write(
                        "yard.py",
                        "class Dock:\n    def load(self, crate):\n" + repeat(150, "        self.step(%s)\n")
                                + "        if crate.weight > 9:\n            raise TooHeavy(crate)\n"
                                + repeat(150, "        self.finish(%s)\n"))
                .open();
    }

    private static String repeat(int times, String line) {
        return IntStream.range(0, times).mapToObj(line::formatted).collect(Collectors.joining());
    }

    private static List<Integer> numbers(ContextBundle bundle) {
        return bundle.quotedLines().stream()
                .flatMap(lines ->
                        IntStream.rangeClosed(lines.first(), lines.last()).boxed())
                .toList();
    }
}
