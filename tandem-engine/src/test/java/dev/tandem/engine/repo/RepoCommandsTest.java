package dev.tandem.engine.repo;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.engine.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepoCommandsTest {
    @TempDir
    Path root;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeEach
    void fill() throws IOException {
        Files.writeString(root.resolve("tax.py"), "def tax_rate():\n    return 0.2\n");
        Files.writeString(root.resolve("cart.py"), "from tax import tax_rate\n\ndef total():\n    return tax_rate()\n");
        Files.writeString(root.resolve("test_cart.py"), "from cart import total\n\ndef test_total():\n    total()\n");
    }

    @Test
    void answersPeople() {
        assertThat(ask("bundle", "The", "tax rate is wrong")).startsWith("## Read first\n1. `tax.py:1-2`");
        assertThat(ask("search", "total", "--limit", "1"))
                .startsWith("cart.py:3 def total():")
                .contains("more past the limit");
        assertThat(ask("symbol", "tax_rate", "--kind", "function")).startsWith("tax.py:1-2 function def tax_rate()");
        assertThat(ask("neighbors", "tax_rate", "--relation", "calls"))
                .isEqualToIgnoringNewLines("cart.py:4 total calls tax_rate");
        assertThat(ask("impact", "tax.py")).contains("cart.py:4 total calls tax_rate");
        assertThat(ask("tests", "tax.py").lines())
                .containsExactly(
                        "test_cart.py:4 test_total calls total; total calls tax_rate",
                        "Run them with:",
                        "python -m pytest test_cart.py");
        assertThat(ask("source", "total")).contains("4\t    return tax_rate()");
        assertThat(ask("outline", "--budget", "80"))
                .hasSizeLessThanOrEqualTo(81)
                .contains("did not fit");
        assertThat(ask("path", "test_total", "tax_rate")).contains("2. cart.py:4 total calls tax_rate at tax.py:1");
        assertThat(run("source", "totl", "--no-cache", "--repo", root.toString()))
                .isOne();
        assertThat(ask("index")).startsWith("Indexed 3 files (3 parsed): 3 symbols, 2 imports");
    }

    @Test
    void saysWhenAGivenPathIsNotThere() {
        assertThat(ask("tests", "tax.pyy")).contains("No file or folder is named tax.pyy. Did you mean tax.py?");
        assertThat(ask("tests", "tax.pyy", "--json")).contains("Did you mean tax.py?");
    }

    @Test
    void tellsAnUnknownNameFromOneThatNothingUses() {
        assertThat(ask("neighbors", "total", "--relation", "implements")).startsWith("None, and no skipped");

        assertThat(ask("neighbors", "totl"))
                .contains("not sure", "No file or symbol is named totl. Did you mean total?");
    }

    @Test
    void saysWhenGitGivesNoHistory() throws IOException {
        Files.createDirectory(root.resolve(".git"));

        assertThat(ask("bundle", "tax")).contains("- Git gives no commit here");
    }

    @Test
    void answersPrograms() throws IOException {
        assertThat(json(ask("bundle", "tax rate", "--json", "--limit", "1")).path("suggested_first_reads"))
                .containsExactly(json("\"tax.py\""));
        assertThat(json(ask("tests", "cart.py", "--json")).at("/test_targets/0").asText())
                .isEqualTo("test_cart.py");
        assertThat(json(ask("neighbors", "total", "--json", "--direction", "out"))
                        .at("/neighbors/0/node")
                        .asText())
                .isEqualTo("tax_rate");
    }

    @Test
    void storesAnIndexThatTheNextCallReadsAndBringsUpToDate(@TempDir Path other) throws IOException {
        assertThat(tool(call("Repo.Index", ""))).isZero();
        Files.writeString(root.resolve("tax.py"), "def vat_rate():\n    return 0.2\n");
        Path saved =
                Files.writeString(other.resolve("call.json"), call("repo.symbol", ", \"query\": \"vat_rate\""), UTF_16);

        assertThat(tool("@" + saved)).isZero();
        assertThat(json(out.toString()).at("/metadata/index_source").asText()).isEqualTo("stored");
        assertThat(json(out.toString()).at("/metadata/structured/count").asInt())
                .isOne();
    }

    @Test
    void failsWithTheCauseAndNoStackTrace() {
        assertThat(failure("{")).startsWith("Error: --json is not valid JSON");
        assertThat(failure("{}")).isEqualTo("Error: tool is required in input json");
        assertThat(failure("@" + root.resolve("none"))).startsWith("Error: cannot read ");
        assertThat(failure(call("repo.nope", "")))
                .startsWith("Error: Unknown tool: repo.nope; expected one of repo.context_bundle, ");
        assertThat(failure(call("repo.index", ", \"repo_path\": \"..\"")))
                .startsWith("Error: path denied by sandbox policy");
        assertThat(failure(call("repo.symbol", ", \"query\": \"total\", \"scope\": \"a\"")))
                .startsWith("Error: repo.symbol has no argument \"scope\"; its arguments are ");
        assertThat(failure("{\"tool\": \"repo.index\", \"arguments\": {}}")).contains("unknown key \"arguments\"");
        assertThat(run("bundle", " ")).isOne();
        assertThat(err.toString()).isEqualToIgnoringNewLines("Error: The task is blank");
        assertThat(run("bundle", "--nope")).isEqualTo(2);
        assertThat(run("bundle", "tax", "--budget", "0")).isEqualTo(2);
        assertThat(err.toString()).contains("--budget", "'0' is not a whole number from 1");
    }

    private String call(String tool, String moreArguments) {
        return "{\"tool\": \"" + tool + "\", \"args\": {\"__workspace_root\": \"" + FileNames.prefix(root) + "\""
                + moreArguments + "}}";
    }

    private String failure(String call) {
        assertThat(tool(call)).isOne();
        return err.toString().strip();
    }

    private int tool(String call) {
        return run("tool", "--no-cache", "--json", call);
    }

    private String ask(String... arguments) {
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--no-cache", "--repo", root.toString()))
                .toArray(String[]::new);
        assertThat(run(all)).as(err.toString()).isZero();
        return out.toString();
    }

    private int run(String... arguments) {
        out.getBuffer().setLength(0);
        err.getBuffer().setLength(0);
        return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }
}
