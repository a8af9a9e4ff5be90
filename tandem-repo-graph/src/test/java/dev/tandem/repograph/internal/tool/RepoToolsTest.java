package dev.tandem.repograph.internal.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.repograph.Repo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepoToolsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Repo repo;
    private List<Tool> tools;

    @BeforeEach
    void open(@TempDir Path root) {
        repo = Repo.plain(root, Repo.SHOP);
        tools = repo.open().tools();
    }

    @Test
    void givesABundleAsMarkdownAndAsJson() throws Exception {
        ToolResult result = call(
                "context_bundle",
                "{'task': 'Cache keeps expired entries', 'path_scope': '.', 'budget_chars': 500, 'limit': 2}");
        JsonNode metadata = JSON.readTree(result.metadataJson());

        assertThat(result.output()).startsWith("## Read first\n").hasSizeLessThanOrEqualTo(500);
        assertThat(metadata.at("/structured/suggested_first_reads")).hasSize(2);
        assertThat(metadata.at("/structured/relevant_symbols/0/kind").asText()).isEqualTo("Class");
        assertThat(metadata.at("/structured/first_read_spans/0/file_path").asText())
                .isEqualTo("src/main/java/co/Cache.java");
        assertThat(metadata.at("/metrics/likely_files").asInt()).isEqualTo(2);
        assertThat(metadata.at("/graph_query/denied_count").asInt(-1)).isZero();
    }

    @Test
    void saysWhereItsIndexCameFrom() throws Exception {
        assertThat(source()).startsWith("ephemeral_scan_after_load_error:failed to read index store ");
        assertThat(metadata("index", "{}").at("/structured/event/event").asText())
                .isEqualTo("repo.index.completed");
        assertThat(source()).isEqualTo("stored");

        repo.write(".tandem/repo-index.json", "{\"version\": 99}");
        assertThat(source())
                .startsWith("ephemeral_scan_after_load_error:failed to decode index store ")
                .endsWith("its version is 99; expected 1");
    }

    @Test
    void takesInChangesThatTheCallerDidNotList() throws Exception {
        call("index", "{}");
        repo.write("new.py", "def unlisted(): pass");

        JsonNode update = metadata("update_changed_files", "{'changed_files': ['docs/caching.md', 7]}");

        assertThat(update.path("refresh_mode").asText()).isEqualTo("incremental");
        assertThat(update.path("changed_files")).hasSize(1);
        assertThat(metadata("symbol", "{'query': 'unlisted', 'kind': 'FN'}")
                        .at("/structured/count")
                        .asInt())
                .isOne();
    }

    @Test
    void givesEdgesAndImpactInTheWiresShapes() throws Exception {
        assertThat(metadata("neighbors", "{'node_or_path': 'Clock.now', 'relation': 'calls', 'direction': 'in'}")
                        .at("/structured/neighbors/0/edge"))
                .isEqualTo(json("""
                        {'source': 'src/main/java/co/Cache.java', 'source_symbol': 'Cache.resize', 'line': 16, 'relation': 'Calls',
                         'target': 'now', 'target_symbol': 'Clock.now', 'target_file': 'src/main/java/co/Clock.java',
                         'target_line': 4, 'confidence': 'Extracted'}"""));
        JsonNode tests = metadata("test_targets", "{'changed_files': ['src/main/java/co/Cache.java'], 'limit': 1}")
                .path("structured");
        assertThat(tests.path("test_targets")).isEqualTo(json("['src/test/java/co/CacheTest.java']"));
        assertThat(tests.at("/impact/omitted/likely_test_targets").asInt()).isOne();
    }

    @Test
    void givesSourceOutlinesAndPathsAsTextAndAsJson() throws Exception {
        assertThat(call("source", "{'symbol': 'Clock.now'}").output()).contains("5\t        return System.nanoTime();");
        assertThat(metadata("source", "{'symbol': 'Cache', 'budget_chars': 90}")
                        .at("/structured/definitions/0/truncated")
                        .asBoolean())
                .isTrue();
        assertThat(metadata("outline", "{}").at("/structured/entries/0/kind").asText())
                .isEqualTo("Module");
        assertThat(metadata("path", "{'from': 'Shop', 'to': 'now'}")
                        .at("/structured/chains/0/edges/1/line")
                        .asInt())
                .isEqualTo(16);
        assertThat(metadata("neighbors", "{'node_or_path': 'Shop', 'relation': 'implements'}")
                        .at("/structured/sure")
                        .asBoolean())
                .isTrue();
        assertThat(error("source", "{'symbol': 'Cahce'}")).contains("Did you mean Cache?");
        assertThat(error("path", "{'from': 'Shop', 'to': 'now', 'depth': 2}")).contains("no argument \"depth\"");
        assertThat(error("outline", "{'path': '../..'}")).contains("not a path inside");
        assertThat(call("source", "{'symbol': 'Cache', 'allowed_tools': ['repo.search']}")
                        .output())
                .contains("tool_denied")
                .doesNotContain("class");
    }

    @Test
    void givesLinesInARunOrUnderABudgetAndOtherwiseJson() throws Exception {
        String line = "src/main/java/co/Clock.java:3-7 class Clock";
        Tool symbol = tools.stream()
                .filter(tool -> tool.spec().name().equals("repo.symbol"))
                .findFirst()
                .orElseThrow();

        assertThat(symbol.execute(ToolRequest.of("{\"query\": \"Clock\"}").inRun("r"))
                        .output())
                .isEqualTo(line);
        assertThat(call("symbol", "{'query': 'Clock', 'budget_chars': 200}").output())
                .isEqualTo(line);
        assertThat(JSON.readTree(call("symbol", "{'query': 'Clock'}").output())
                        .path("count")
                        .asInt())
                .isOne();
    }

    @Test
    void namesAMistakeAndWhatIsValid() throws Exception {
        assertThat(error("search", "{'query': ' '}"))
                .isEqualTo(
                        "repo.search needs query, which is missing or blank; its arguments are query, limit, budget_chars, path_scope, repo_path");
        assertThat(error("symbol", "{'query': 'x', 'kind': 'clas s!'}"))
                .startsWith("Unknown kind \"clas s!\"; expected one of function, method");
        assertThat(error("impact", "{}")).startsWith("repo.impact needs changed_files or since");
        assertThat(error("search", "{'query'")).startsWith("The arguments are not JSON");
        assertThat(error("index", "{'repo_path': 'none'}")).startsWith("repository root does not exist: ");
    }

    @Test
    void refusesAnArgumentThatItWouldIgnore() throws Exception {
        for (String name : List.of("scope", "path", "pathScope", "readablePaths", "relation")) {
            assertThat(error("symbol", "{'query': 'Cache', '" + name + "': 'docs'}"))
                    .isEqualTo("repo.symbol has no argument \"" + name
                            + "\"; its arguments are query, kind, limit, budget_chars, path_scope, repo_path");
        }
        assertThat(error("index", "{'path_scope': 'docs'}")).contains("no argument \"path_scope\"");
        assertThat(error("search", "{'query': 'Cache', 'path_scope': ['docs']}"))
                .isEqualTo("path_scope of repo.search must be a string");
        assertThat(metadata("search", "{'query': 'Cache', 'depth': 2, '__call': 1, 'run_id': 'r', 'approvals': []}")
                        .at("/structured/results"))
                .hasSize(2);
    }

    @Test
    void putsGapsAndDeniedInputsWhereAModelReadsThem() throws Exception {
        assertThat(call("symbol", "{'query': 'Cahce'}").output()).contains("Did you mean Cache?");
        assertThat(call("test_targets", "{'changed_files': ['docs/caching.md'], 'path_scope': 'src'}")
                        .output())
                .contains("1 denied: path_denied");
    }

    @Test
    void refusesAnyWayOutOfTheWorkspace(@TempDir Path outside) throws Exception {
        Files.createSymbolicLink(repo.path("link"), outside);
        for (String path : List.of("..", "src/../..", "/", "~", "C:", "*", "link", outside.toString())) {
            assertThat(error("index", "{'repo_path': '" + path + "'}"))
                    .as(path)
                    .startsWith("path denied by sandbox policy");
        }
        assertThat(error("index", "{'__workspace_root': '" + outside + "'}"))
                .startsWith("path denied by sandbox policy");
        assertThat(error("index", "{'__effective_cwd': '" + outside + "'}"))
                .startsWith("path denied by sandbox policy");
        assertThat(outside).isEmptyDirectory();
        assertThat(metadata("search", "{'query': 'Caching', 'repo_path': 'docs'}")
                        .at("/structured/results/0/file_path")
                        .asText())
                .isEqualTo("caching.md");
    }

    @Test
    void answersADeniedQueryWithEmptyListsAndTheReason() throws Exception {
        assertThat(denials("{'task': 'cache', 'readable_paths': []}")).isEqualTo("invalid_envelope:readable_paths");
        assertThat(denials("{'task': 'cache', 'readable_paths': ['../x']}"))
                .isEqualTo("invalid_envelope:readable_paths");
        assertThat(denials("{'task': 'cache', 'allowed_tools': ['repo.search']}"))
                .isEqualTo("tool_denied");
        assertThat(denials("{'task': 'cache', 'readable_paths': ['docs'], 'path_scope': 'src'}"))
                .isEqualTo("path_denied");
    }

    @Test
    void namesNothingOutsideTheReadablePaths() throws Exception {
        String readable = "'readable_paths': ['/src/main/java/co/web/', 'src/test/java/co/web']";
        for (ToolResult result : List.of(
                call("context_bundle", "{'task': 'shop', 'required_files': ['docs/caching.md'], " + readable + "}"),
                call("path", "{'from': 'src/main/java/co/web/Shop.java', 'to': 'now', " + readable + "}"),
                call("neighbors", "{'node_or_path': 'Shop', 'depth': 4, " + readable + "}"),
                call(
                        "impact",
                        "{'changed_files': ['src/main/java/co/web/Shop.java', 'docs/caching.md'], " + readable
                                + "}"))) {
            assertThat(result.metadataJson())
                    .contains("web/Shop", "path_denied")
                    .doesNotContain("Cache.java", "Clock", "caching.md");
        }
    }

    private String denials(String arguments) throws Exception {
        JsonNode metadata = metadata("context_bundle", arguments);
        assertThat(metadata.at("/structured/likely_files")).isEmpty();
        return metadata.at("/graph_query/denied_reasons/0").asText();
    }

    private String source() throws Exception {
        return metadata("search", "{'query': 'cache'}").path("index_source").asText();
    }

    private String error(String name, String arguments) throws Exception {
        ToolResult result = call(name, arguments);
        assertThat(result.isError()).isTrue();
        return result.output();
    }

    private JsonNode metadata(String name, String arguments) throws Exception {
        ToolResult result = call(name, arguments);
        assertThat(result.isError()).as(result.output()).isFalse();
        return JSON.readTree(result.metadataJson());
    }

    private ToolResult call(String name, String arguments) throws InterruptedException {
        Tool tool = tools.stream()
                .filter(each -> each.spec().name().equals("repo." + name))
                .findFirst()
                .orElseThrow();
        return tool.execute(ToolRequest.of(arguments.replace('\'', '"')));
    }

    private static JsonNode json(String text) throws Exception {
        return JSON.readTree(text.replace('\'', '"'));
    }
}
