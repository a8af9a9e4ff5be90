package dev.tandem.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.ForwardingTool;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Planning against the real repo graph. */
@Timeout(120)
class PlanningTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final RunRequest PLAN = RunRequest.of("The cache keeps expired entries after resize; see README.md")
            .withAgent("plan");

    @TempDir
    Path root;

    private final ScriptedModel model = ScriptedModel.of(request -> Reply.text("A plan"));

    @BeforeEach
    void makeRepository() throws Exception {
        Files.writeString(
                Files.createDirectory(root.resolve("src")).resolve("Cache.java"),
                "class Cache { void resize() {} void dropExpiredEntries() {} }");
        Files.writeString(root.resolve("src/Parser.java"), "class Parser {}");
        Files.writeString(root.resolve("README.md"), "# Demo");
        git("init", "-q");
    }

    private String git(String... arguments) throws Exception {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(root.toFile())
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).isZero();
        return output;
    }

    /** The record in the status file, once it is seen to be that of the blackboard and the event too. */
    private JsonNode plan(List<Tool> tools, Policy policy, RunRequest request) throws Exception {
        Path runs = root.resolve(".tandem/runs");
        try (Tandem tandem = Tandem.builder(model)
                .workspace(root)
                .tools(tools)
                .policy(policy)
                .runDirectory(runs)
                .build()) {
            Run run = tandem.start(request);
            assertThat(run.await()).hasToString("A plan");
            JsonNode status =
                    JSON.readTree(runs.resolve(run.id()).resolve("status.json").toFile());
            JsonNode context = status.path("repo_context");
            assertThat(status.path("status").asText()).isEqualTo("completed");
            assertThat(JSON.readTree(runs.resolve(run.id())
                                    .resolve("blackboard.json")
                                    .toFile())
                            .path("repo_context"))
                    .isEqualTo(context);
            assertThat(run.events())
                    .filteredOn(RunEvent.Planned.class::isInstance)
                    .singleElement()
                    .returns(context.toString(), event -> ((RunEvent.Planned) event).repoContextJson());
            return context;
        }
    }

    private String shown() {
        return model.requests().get(model.requests().size() - 1).userText();
    }

    @Test
    void refreshesAnIgnoredIndexAndSavesTheBundle() throws Exception {
        Files.writeString(root.resolve(".gitignore"), ".tandem/\n");
        try (RepoGraph graph = RepoGraph.open(root)) {
            JsonNode context = plan(graph.tools(), Policy.standard(), PLAN);
            assertThat(context.toString())
                    .contains(
                            "\"source\":\"repo.context_bundle\"",
                            "\"fallback_used\":false",
                            "\"index_status\":\"refreshed\"",
                            "\"index_source\":\"stored\"",
                            "\"required_files\":[\"README.md\"]");
            assertThat(Path.of(context.path("artifact_path").asText()))
                    .endsWith(Path.of("artifacts/repo_context_bundle.json"))
                    .content()
                    .contains("suggested_first_reads", "src/Cache.java");
            assertThat(shown()).contains("<repo_context>", "src/Cache.java");
        }
    }

    @Test
    void leavesTheWorkTreeCleanWhenTheIndexIsNotIgnored() throws Exception {
        String before = git("status", "--porcelain");
        try (BackgroundGraph graph = BackgroundGraph.onDemand(root, RepoOptions.defaults(), warning -> {})) {
            assertThat(plan(graph.tools(), Policy.standard(), PLAN).toString())
                    .contains("skipped_unignored_store_path", "\"fallback_used\":false");
        }
        assertThat(git("status", "--porcelain")).isEqualTo(before);
    }

    @Test
    void fallsBackOnTheRecordWhenToolsAreMissingDeniedOrFailing() throws Exception {
        Files.writeString(root.resolve(".gitignore"), ".tandem/\n");
        RepoGraph graph = RepoGraph.open(root);
        List<Tool> tools = graph.tools();
        assertFellBack(plan(List.of(), Policy.standard(), PLAN), "is not available", "skipped_tool_unavailable");
        assertFellBack(plan(tools, Policy.standard().deny("repo.*"), PLAN), "is denied", "skipped_tool_unavailable");
        graph.close();
        assertFellBack(plan(tools, Policy.standard(), PLAN), "closed", "refresh_failed");
    }

    private void assertFellBack(JsonNode context, String error, String indexStatus) {
        assertThat(context.toString())
                .contains("\"source\":\"repo_truth\"", "\"fallback_used\":true", "\"artifact_path\":null", indexStatus);
        assertThat(context.path("error").asText()).contains(error);
        assertThat(shown()).contains("- src/Cache.java").doesNotContain("Parser");
    }

    @Test
    void anEmptyBundleIsAFallbackToo() throws Exception {
        try (RepoGraph graph = RepoGraph.open(root)) {
            assertThat(plan(
                                    graph.tools(),
                                    Policy.standard(),
                                    RunRequest.of("zzyzx").withPlanning(true))
                            .toString())
                    .contains("\"source\":\"repo.context_bundle\"", "\"fallback_used\":true");
        }
    }

    @Test
    void theGraphFollowsTheAgentsEdits() throws Exception {
        ScriptedModel editor = ScriptedModel.of(
                Reply.call("write", "{\"path\":\"src/Fresh.java\",\"content\":\"class Fresh {}\"}")
                        .andCall("repo.symbol", "{\"query\":\"Fresh\"}"),
                Reply.call("bash", "{\"command\":\"echo 'class Later {}' > src/Later.java\"}"),
                Reply.text("Done"));
        try (RepoGraph graph = RepoGraph.open(root);
                Tandem tandem = Tandem.builder(editor)
                        .workspace(root)
                        .tools(graph.tools())
                        .approver(Approver.ALLOW_ALL)
                        .build()) {
            assertThat(tandem.run("Go").isCompleted()).isTrue();
            assertThat(editor.requests().get(1).toolResults().get(1).output()).contains("src/Fresh.java");
            assertThat(graph.contextBundle("Later").suggestedFirstReads()).contains("src/Later.java");
            assertThat(root.resolve(".tandem")).doesNotExist();
        }
    }

    @Test
    void aHostsToolIsNotTheGraphsForItsNameAlone() throws Exception {
        List<String> calls = new ArrayList<>();
        Tool deploy =
                new ForwardingTool(ToolSpec.of("repo.deploy", "Deploys.", "{\"type\":\"object\"}"), (name, request) -> {
                    calls.add(request.argumentsJson());
                    return ToolResult.of("Deployed");
                });
        try (Tandem tandem = Tandem.builder(model)
                .workspace(root)
                .tools(List.of(deploy))
                .policy(Policy.standard().deny("read", "src/*"))
                .build()) {
            tandem.execute("repo.deploy", "{\"__target\":\"qa\"}");
        }
        assertThat(calls).containsExactly("{\"__target\":\"qa\"}");
    }

    @Test
    void theGraphQuotesNothingThatMayNotBeRead() throws Exception {
        Files.writeString(
                Files.createDirectory(root.resolve("src/vault")).resolve("Combination.java"),
                "class Combination { void resizeExpiredEntries(Cache cache) { cache.resize(); } }");
        Reply asking = Reply.call("repo.search", "{\"query\":\"resize\"}")
                .andCall("repo.symbol", "{\"query\":\"resize\",\"readable_paths\":[\"src\"]}")
                .andCall("repo.neighbors", "{\"node_or_path\":\"src/Cache.java\"}")
                .andCall("repo.impact", "{\"changed_files\":[\"src/Cache.java\"]}")
                .andCall("repo.context_bundle", "{\"task\":\"resize expired entries\"}")
                .andCall("repo.outline", "{\"path\":\"src/vault/Combination.java\"}")
                .andCall("repo.source", "{\"symbol\":\"resizeExpiredEntries\"}")
                .andCall("repo.path", "{\"from\":\"resizeExpiredEntries\",\"to\":\"src/Cache.java\"}")
                .andCall("repo.search", "{\"query\":\"resize\",\"repo_path\":\"src/vault\"}");
        try (RepoGraph graph = RepoGraph.open(root)) {
            assertThat(answers(graph, asking, Policy.standard())).allMatch(answer -> answer.contains("Combination"));

            List<String> answers = answers(graph, asking, Policy.standard().deny("read", "src/vault/*"));
            assertThat(answers).noneMatch(answer -> answer.contains("Combination"));
            assertThat(List.of(0, 1, 2, 3, 5)).map(answers::get).allMatch(answer -> answer.contains("src/Cache.java"));
            assertThat(List.of(4, 6, 7, 8))
                    .map(answers::get)
                    .allMatch(answer -> answer.contains("not sure") && answer.contains("outside the scope"));

            assertThat(answers(graph, asking, Policy.standard().deny("read")).subList(1, 10))
                    .allMatch(answer -> answer.startsWith("Denied"));
        }
    }

    /** What planning showed the model, and then the results of the calls. */
    private List<String> answers(RepoGraph graph, Reply calls, Policy policy) throws InterruptedException {
        ScriptedModel asker = ScriptedModel.of(calls, Reply.text("Done"));
        try (Tandem tandem = Tandem.builder(asker)
                .workspace(root)
                .tools(graph.tools())
                .policy(policy)
                .build()) {
            assertThat(tandem.run(PLAN)).hasToString("Done");
        }
        return Stream.concat(
                        Stream.of(asker.requests().get(0).userText()),
                        asker.requests().get(1).toolResults().stream().map(ToolResultPart::output))
                .toList();
    }
}
