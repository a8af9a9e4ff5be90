package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one request brings to a {@code Tandem} that many share. */
class TenantTest {
    private static final Reply TASK = call("task", "{'agent':'general','prompt':'Do it'}");

    @TempDir
    Path shared;

    @TempDir
    Path own;

    @Test
    void aSubagentsToolLearnsWhoCallsIt() throws Exception {
        List<ToolRequest> calls = new CopyOnWriteArrayList<>();
        Tool who = Tools.readOnly("who", "Notes.", Runs.Text.class, (text, call) -> "" + calls.add(call));
        ScriptedModel model = ScriptedModel.of(TASK, call("who", "{'text':''}"), DONE, DONE);
        try (Tandem tandem =
                Tandem.builder(model).tool(who).instructions("Be brief.").build()) {
            Run run = tandem.start(RunRequest.of("Go")
                    .withTenant("acme")
                    .withAttribute("user", "u-17")
                    .withWorkspace(own)
                    .withInstructions("Use tabs."));
            run.await();
            Run child = run.children().get(0);
            assertThat(calls.get(0).sessionId()).contains(child.sessionId());
            assertThat(calls.get(0).runId()).contains(child.id());
            assertThat(calls.get(0).workspace()).contains(own.toRealPath());
            assertThat(calls.get(0).attributes()).isEqualTo(Map.of("tenant", "acme", "user", "u-17"));
        }
        assertThat(model.requests()).allSatisfy(request -> {
            assertThat(request.system()).contains("Be brief.\n\nUse tabs.");
            assertThat(request.system() + request.messages()).doesNotContain("u-17");
        });
    }

    @Test
    void aTenantsDefaultMemoryIsItsOwn() {
        MemoryStore store = MemoryStore.inMemory();
        Reply list = call("memory_list", "{}");
        ScriptedModel model = ScriptedModel.of(
                TASK, call("memory_store", "{'text':'Go on Fridays'}"), DONE, DONE, list, DONE, list, DONE);
        Tandem.Builder builder =
                Tandem.builder(model).workspace(shared).memory(store).approver(Approver.ALLOW_ALL);
        results(builder, RunRequest.of("Go").withTenant("acme"));
        assertThat(store.list(MemoryScope.project("tenant:acme"))).hasSize(1);
        assertThat(results(builder, RunRequest.of("Go").withTenant("globex"))).containsExactly("No memories.");
        assertThat(results(builder)).containsExactly("No memories.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"same", "subagent's", "fork"})
    void aSessionKeepsItsTenant(String which) {
        MemoryStore memory = MemoryStore.inMemory();
        SessionStore sessions = SessionStore.inMemory();
        ScriptedModel model =
                ScriptedModel.of(TASK, DONE, DONE, call("memory_store", "{'text':'Go on Fridays'}"), DONE);
        try (Tandem tandem = Tandem.builder(model)
                .workspace(shared)
                .sessions(sessions)
                .memory(memory)
                .approver(Approver.ALLOW_ALL)
                .build()) {
            results(tandem, tandem.start(RunRequest.of("Go").inSession("s").withTenant("acme")));
            String id = switch (which) {
                case "fork" -> sessions.fork("s", 1).id();
                case "subagent's" -> sessions.children("s").get(0).id();
                default -> "s";
            };
            RunRequest next = RunRequest.of("Go on").inSession(id).withAgent("build");

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tandem.start(next.withTenant("globex")))
                    .withMessageContaining("belongs to another tenant")
                    .withMessageNotContaining("acme");
            results(tandem, tandem.start(next));
        }
        assertThat(memory.list(MemoryScope.project("tenant:acme"))).hasSize(1);
    }

    @Test
    void aRequestsWorkspaceReplacesTheBuildersAndKeepsItsGuards() throws IOException {
        Files.writeString(shared.resolve("other.txt"), "Another tenant's");
        Files.writeString(own.resolve(".env"), "KEY=1");
        ScriptedModel model = ScriptedModel.of(
                call("write", "{'path':'a.txt','content':'x'}"),
                call("write", "{'path':'closed/a.txt','content':'x'}"),
                call("read", "{'path':'.env'}"),
                call("read", "{'path':'" + shared.resolve("other.txt") + "'}"),
                DONE);
        Policy policy = Policy.standard().allow("write").deny("write", "closed");
        try (Tandem tandem =
                Tandem.builder(model).workspace(shared).policy(policy).build()) {
            List<String> results = results(
                    tandem, tandem.start(RunRequest.of("Go").inSession("s").withWorkspace(own)));
            assertThat(own.resolve("a.txt")).hasContent("x");
            assertThat(results.subList(1, 4)).allMatch(result -> result.startsWith("error: "));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tandem.start(RunRequest.of("Go on").inSession("s")))
                    .withMessageContaining("works in " + own.toRealPath());
        }
    }

    record Upload(Instant at, UUID id, Set<Path> files) {}

    @Test
    void aToolsRecordTakesTimesIdsSetsAndPaths() throws IOException {
        String id = "123e4567-e89b-12d3-a456-426614174000";
        String good = "{'at':'2026-01-05T10:00:00+01:00','id':'" + id + "','files':['b','a','./b']}";
        ScriptedModel model = ScriptedModel.of(
                call("upload", good),
                call("upload", good.replace("+01:00", "")),
                call("upload", good.replace(id, "1-2-3-4-5")),
                call("upload", good.replace("./b", "../b")),
                DONE);
        List<String> results = results(Tandem.builder(model)
                .workspace(own)
                .tool(Tools.readOnly("upload", "Uploads.", Upload.class, Upload::toString)));
        assertThat(results.subList(0, 3))
                .containsExactly(
                        "Upload[at=2026-01-05T09:00:00Z, id=%s, files=[%s, %s]]"
                                .formatted(
                                        id,
                                        own.toRealPath().resolve("b"),
                                        own.toRealPath().resolve("a")),
                        "error: '2026-01-05T10:00:00' is not a time with an offset, such as 2026-01-05T09:00:00Z",
                        "error: '1-2-3-4-5' is not a UUID");
        assertThat(results.get(3)).startsWith("error: ").contains("outside");
    }
}
