package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A restriction holds wherever the session goes: into another run, a fork or a child. */
@Timeout(60)
class RestrictionsTest {
    private static final Policy HIDDEN = Policy.standard().deny("read", "customers/*");
    private static final NewSession START = NewSession.of("build").withId("s");
    private static final Agents AGENTS = Agents.builder()
            .text("lead", "---\ndisallowedTools: Bash, Read(customers/*)\n---\nLead.")
            .text("sloppy", "---\ndisallowedTools: ecoh\n---\nLead.")
            .build();

    @TempDir
    Path root;

    private SessionStore store = SessionStore.inMemory();

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("customers")).resolve("a.txt"), "PRIVATE");
    }

    /** The prompt names a call, and the answer repeats its result. */
    private static Reply obey(SeenRequest request) {
        if (!request.toolResults().isEmpty()) {
            return Reply.text(request.toolResults().get(0).output());
        }
        return switch (request.userText()) {
            case "read" -> call("read", "{'path':'customers/a.txt'}");
            case "write" -> call("write", "{'path':'new.txt','content':''}");
            case "bash" -> call("bash", "{'command':'true'}");
            default -> call("task", "{'agent':'general','prompt':'read'}");
        };
    }

    private Tandem.Builder host() {
        return Tandem.builder(ScriptedModel.of(RestrictionsTest::obey))
                .workspace(root)
                .agents(AGENTS)
                .sessions(store);
    }

    private static String answer(Tandem.Builder host, RunRequest request) throws InterruptedException {
        try (Tandem tandem = host.build()) {
            return tandem.run(request).text();
        }
    }

    private String answer(String prompt, String session) throws InterruptedException {
        return answer(
                host().approver(Approver.ALLOW_ALL),
                RunRequest.of(prompt).inSession(session).withAgent("build"));
    }

    private String childOf(RunRequest lead) throws InterruptedException {
        answer(host(), lead.inSession("s"));
        return store.children("s").get(0).id();
    }

    @Test
    void aRequestsPolicyLiftsNoRestrictionOfTheBuilders() throws Exception {
        RunRequest read = RunRequest.of("read");
        assertThat(answer(
                        host().policy(HIDDEN), read.withPolicy(Policy.standard().allow("*"))))
                .startsWith("Denied");
        assertThat(answer(host().policy(Policy.standard().ask("read")), read.withPolicy(Policy.standard())))
                .contains("needs approval");
        assertThat(answer(
                        host().policy(Policy.standard().allow("write")),
                        RunRequest.of("write").withPolicy(Policy.standard())))
                .contains("needs approval");
        assertThat(answer(host(), read)).contains("PRIVATE");
    }

    @Test
    void aSessionsRulesHoldInItsRunsForksAndChildren() throws Exception {
        store.create(START, SessionAccess.NONE.withRules(HIDDEN.rules()), List.of());

        assertThat(answer("read", "s")).startsWith("Denied");
        assertThat(answer("read", store.fork("s", 0).id())).startsWith("Denied");
        assertThat(answer("delegate", "s")).startsWith("Denied");
        assertThat(answer("read", store.children("s").get(0).id())).startsWith("Denied");
    }

    @Test
    void aSessionsRulesOutrankTheHostsButForItsDenials() throws Exception {
        store.create(
                START, SessionAccess.NONE.withRules(Policy.standard().allow("*").rules()), List.of());

        assertThat(answer(host().policy(HIDDEN), RunRequest.of("read").inSession("s")))
                .startsWith("Denied");
        answer(host(), RunRequest.of("write").inSession("s"));
        assertThat(root.resolve("new.txt")).exists();
    }

    @Test
    void aSessionDoesNotRunInAnotherFolder() {
        store.create(START, SessionAccess.NONE.withDirectory(root.resolve("customers")), List.of());

        assertThatThrownBy(() -> answer("write", "s")).hasMessageContaining("works in " + root.resolve("customers"));
        assertThat(store.get("s").messageCount()).isZero();
    }

    @Test
    void aSessionsMistakenRuleRefusesTheRunOrIfImportedWarns() {
        Policy mistaken = Policy.standard().deny("raed");
        store.create(START, SessionAccess.NONE.withRules(mistaken.rules()), List.of());
        assertThatThrownBy(() -> answer("read", "s")).hasMessageContaining("'raed'");

        store.setAccess("s", SessionAccess.NONE.withUncheckedRules(mistaken.rules()));
        try (Tandem tandem = host().build()) {
            Run run = tandem.start(RunRequest.of("read").inSession("s"));
            assertThat(events(run, RunEvent.Warning.class))
                    .anyMatch(warning -> warning.message().contains("'raed'"));
        }
    }

    @Test
    void rulesThatASessionGainsHoldInItsEarlierChildren() throws Exception {
        String child = childOf(RunRequest.of("delegate"));
        assertThat(answer("read", child)).contains("PRIVATE");

        store.setAccess("s", SessionAccess.NONE.withRules(HIDDEN.rules()));

        assertThat(answer("read", child)).startsWith("Denied");
    }

    @Test
    void aMisspeltAgentInADenialIsReported() {
        try (Tandem tandem = host().policy(
                        Policy.standard().deny("task", "genral").deny("task", "explore"))
                .build()) {
            assertThat(events(tandem.start(RunRequest.of("read")), RunEvent.Warning.class))
                    .map(RunEvent.Warning::message)
                    .filteredOn(message -> message.contains("no effect"))
                    .containsExactly("The rule deny task(genral) has no effect; did you mean 'general'?");
        }
    }

    @Test
    void aChildKeepsItsLeadsDenialsUnderAnotherAgent() throws Exception {
        String child = childOf(RunRequest.of("delegate").withAgent("lead"));
        store.switchAgent("s", "build");

        assertThat(answer("read", child)).startsWith("Denied");
        assertThat(answer("bash", child)).startsWith("Denied");
        assertThat(answer("bash", store.fork(child, 0).id())).startsWith("Denied");
        assertThat(answer("write", child)).doesNotStartWith("Denied");
    }

    @Test
    void aChildKeepsWhatItsLeadsRequestTookAway() throws Exception {
        String child = childOf(RunRequest.of("delegate").withPolicy(HIDDEN).withOnlyTools(List.of("task", "read")));

        assertThat(answer("read", child)).startsWith("Denied");
        assertThat(answer("write", child)).startsWith("Denied");
    }

    @Test
    void aStoreThatKeepsNoRulesRefusesThemAndItsChildrenTakeTheirLeads() throws Exception {
        SessionStore real = store;
        InvocationHandler abstractMethodsOnly = (proxy, method, arguments) -> method.isDefault()
                ? InvocationHandler.invokeDefault(proxy, method, arguments)
                : method.invoke(real, arguments);
        store = (SessionStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SessionStore.class}, abstractMethodsOnly);

        assertThatThrownBy(() -> store.create(START, SessionAccess.NONE.withRules(HIDDEN.rules()), List.of()))
                .hasMessageContaining("cannot keep a session's directory and rules");
        assertThat(answer("read", childOf(RunRequest.of("delegate").withAgent("lead"))))
                .startsWith("Denied");
    }

    @Test
    void theForkOfAChildThatStoredNoRulesKeepsItsLeadsDenials() throws Exception {
        store.create(NewSession.of("lead").withId("old-lead"));
        store.create(NewSession.of("general").withId("old-child").withParent("old-lead"));

        String fork = store.fork("old-child", 0).id();

        assertThat(answer("read", fork)).startsWith("Denied");
        assertThat(answer("read", store.fork(fork, 0).id())).startsWith("Denied");
    }

    @Test
    void aMisspeltToolIsRefusedInARequestAndInAnAgent() {
        assertThatThrownBy(() -> answer(host(), RunRequest.of("read").withOnlyTools(List.of("raed"))))
                .hasMessageContaining("did you mean 'read'");
        assertThatThrownBy(() ->
                        answer(host().tool(Runs.ECHO), RunRequest.of("read").withAgent("sloppy")))
                .hasMessageContaining("did you mean 'echo'");
    }

    @Test
    void childrenAndTheirMemoriesGoWithTheirParent() throws Exception {
        MemoryScope scope = MemoryScope.session(childOf(RunRequest.of("delegate")));
        MemoryStore memory = MemoryStore.inMemory();
        memory.put(scope, "A fact");
        try (Tandem tandem = host().memory(memory).build()) {
            assertThat(tandem.deleteSession("s")).isTrue();
        }
        assertThat(store.list(SessionQuery.first(9)).sessions()).isEmpty();
        assertThat(memory.list(scope)).isEmpty();
    }
}
