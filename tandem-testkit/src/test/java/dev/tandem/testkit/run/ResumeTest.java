package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.first;
import static dev.tandem.testkit.run.Runs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.AgentMode;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Approval;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Hook;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.PendingApproval;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.run.Runs.Text;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ResumeTest {
    private static final RunRequest GO = RunRequest.of("Go").inSession("s");
    private static final RunRequest RESUME = RunRequest.resume("s");

    private final List<String> paid = new CopyOnWriteArrayList<>();
    private SessionStore store = SessionStore.inMemory();

    @TempDir
    Path folder;

    record Receipt(int total) {}

    private Tandem.Builder host(Model model) {
        return Tandem.builder(model)
                .contextWindow(100_000)
                .sessions(store)
                .approver(Approver.DEFERRED)
                .tool(Runs.ECHO)
                .tool(Tools.of("pay", "Pays.", Text.class, payment -> {
                    paid.add(payment.text());
                    return "paid " + payment.text();
                }));
    }

    private Tandem.Builder host(Reply... replies) {
        return host(ScriptedModel.of(replies));
    }

    private static Reply pay(String whom) {
        return Reply.call("pay", text(whom)).withUsage(Usage.of(100, 10));
    }

    /** Shuts the host down while its run waits for an answer. */
    private static Run cutOff(Tandem.Builder host, RunRequest request) {
        try (Tandem tandem = host.build()) {
            Run run = tandem.start(request);
            first(run, RunEvent.ApprovalRequested.class);
            return run;
        }
    }

    private static RunResult run(Tandem.Builder host, RunRequest request) throws InterruptedException {
        try (Tandem tandem = host.build()) {
            Run run = tandem.start(request);
            Runs.events(run, RunEvent.class);
            return run.await();
        }
    }

    private PendingApproval question() {
        assertThat(PendingApproval.list(store)).hasSize(1);
        return PendingApproval.list(store).get(0);
    }

    private List<String> results() {
        return store.messages("s", 0).stream()
                .flatMap(message -> message.toolResults().stream())
                .map(ToolResultPart::output)
                .toList();
    }

    @Test
    void anApprovalIsAnsweredWhileNothingRunsAndTheRunGoesOn() throws Exception {
        store = FileSessionStore.open(folder);
        Policy policy = Policy.standard().allow("pay").ask("pay", "b");
        Run before = cutOff(host(pay("a").andCall("pay", text("b")).andCall("pay", text("c"))), GO.withPolicy(policy));
        store = FileSessionStore.open(folder);
        assertThat(RunRecord.unfinished(store)).map(RunRecord::id).containsExactly(before.id());
        assertThat(paid).containsExactly("a");

        PendingApproval question = question();
        assertThat(question).hasToString("pay b");
        assertThat(List.of(question.allow(), question.deny("No"), question.allow()))
                .containsExactly(true, false, false);
        RunResult result = run(host(DONE.withUsage(Usage.of(200, 20))), RESUME);

        assertThat(result.text()).isEqualTo("Done");
        assertThat(result.usage()).isEqualTo(Usage.of(300, 30));
        assertThat(paid).containsExactly("a", "b", "c");
        assertThat(results()).containsExactly("paid a", "paid b", "paid c");
        assertThat(RunRecord.unfinished(store)).isEmpty();
        assertThat(RunRecord.list(store, "s")).singleElement().satisfies(record -> {
            assertThat(record.id()).isEqualTo(before.id());
            assertThat(record.reason()).contains(StopReason.COMPLETED);
            assertThat(List.of(record.steps(), record.resumes())).containsExactly(2, 1);
        });
        assertThatThrownBy(() -> run(host(), RESUME)).hasMessageContaining("its last run ended as COMPLETED");
    }

    @Test
    void aResumedRunAsksTheSameQuestionAndHearsAnAnswerFromElsewhere() throws Exception {
        cutOff(host(pay("a")), GO);
        PendingApproval stored = question();

        try (Tandem tandem = host(DONE).build()) {
            Run run = tandem.start(RESUME);
            Approval live = first(run, RunEvent.ApprovalRequested.class).approval();
            assertThat(live.id()).isEqualTo(stored.id());
            assertThatThrownBy(() -> run(host(), RESUME)).isInstanceOf(SessionBusyException.class);

            assertThat(stored.deny("Too dear")).isTrue();
            assertThat(run.await().text()).isEqualTo("Done");
        }
        assertThat(results()).containsExactly("Denied by the user. Too dear");
        assertThat(paid).isEmpty();
    }

    @Test
    void aLiveAnswerLosesToOneThatWasStoredFirst() throws Exception {
        Approver second =
                live -> assertThat(List.of(question().deny(""), live.allow())).containsExactly(true, false);

        run(host(pay("a"), DONE).approver(second), GO);

        assertThat(results()).containsExactly("Denied by the user.");
    }

    @Test
    void aLateAnswerDoesNothing() throws Exception {
        cutOff(host(pay("a")), GO);
        SessionEntry open = store.openEntries(SessionEntry.Kind.APPROVAL).get(0);
        Instant soon = Instant.now().plusMillis(300);
        store.replaceOpenEntry(
                "s",
                SessionEntry.of(
                        open.kind(),
                        open.id(),
                        true,
                        open.json().replace(question().expires().toString(), soon.toString())));
        List<PendingApproval> listed = PendingApproval.list(store);

        run(host(DONE), RESUME);

        assertThat(listed).noneMatch(PendingApproval::allow);
        assertThat(results()).singleElement().asString().contains("in time");
        assertThat(paid).isEmpty();
    }

    @Test
    void aNewPromptOrACancellationClosesTheQuestion() throws Exception {
        cutOff(host(pay("a")), GO);
        PendingApproval superseded = question();

        try (Tandem tandem = host(pay("b")).build()) {
            Run run = tandem.start(GO);
            first(run, RunEvent.ApprovalRequested.class);
            PendingApproval cancelled = question();
            run.cancel();
            run.await();
            assertThat(List.of(superseded, cancelled)).noneMatch(PendingApproval::allow);
        }
        assertThat(RunRecord.list(store, "s"))
                .map(RunRecord::detail)
                .containsExactly("The run was cut off, and a new prompt took its place", "The run was cancelled");
        assertThatThrownBy(() -> run(host(), RESUME)).hasMessageContaining("ended as CANCELLED");
    }

    @Test
    void aSubagentGoesOnInItsOwnSession() throws Exception {
        cutOff(host(Runs.call("task", "{'agent':'general','prompt':'Pay'}"), pay("a")), GO);
        assertThat(question().sessionId()).isEqualTo("s");
        assertThat(question().allow()).isTrue();
        String child = store.children("s").get(0).id();
        assertThatThrownBy(() -> run(host(), RunRequest.resume(child))).hasMessageContaining("Resume 's'");

        assertThat(run(host(Reply.text("Paid"), DONE), RESUME).steps()).isEqualTo(4);

        assertThat(paid).containsExactly("a");
        assertThat(results()).containsExactly("Paid");
        assertThat(store.children("s")).hasSize(1);
        assertThat(store.openEntries(SessionEntry.Kind.RUN)).isEmpty();
    }

    @Test
    void aMessageThatWasSentIsReadAfterTheResume() throws Exception {
        try (Tandem tandem = host(pay("a")).build()) {
            Run run = tandem.start(GO);
            first(run, RunEvent.ApprovalRequested.class);
            assertThat(run.send("Then stop")).isTrue();
        }
        run(host(DONE).approver(Approver.ALLOW_ALL), RESUME);

        assertThat(store.messages("s", 0)).map(Message::text).containsExactly("Go", "", "", "Then stop", "Done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"builder", "request", "session", "tools", "agent"})
    void aRestrictionHoldsThoughItsSourceIsGone(String source) throws Exception {
        Policy denial = Policy.standard().deny("echo");
        Agent worker = Agent.builder("worker").mode(AgentMode.PRIMARY).build();
        Agent narrow =
                Agent.builder("worker").mode(AgentMode.PRIMARY).tools("pay").build();
        Tandem.Builder before = host(pay("a"))
                .agents(Agents.builder()
                        .add(source.equals("agent") ? narrow : worker)
                        .build());
        RunRequest request = GO.withAgent("worker");
        switch (source) {
            case "builder" -> before.policy(denial);
            case "request" -> request = request.withPolicy(denial);
            case "tools" -> request = request.withOnlyTools(List.of("pay"));
            case "session" ->
                store.create(
                        NewSession.of("worker").withId("s"), SessionAccess.NONE.withRules(denial.rules()), List.of());
            default -> {}
        }
        cutOff(before, request);
        store.setAccess("s", SessionAccess.NONE);
        store.switchAgent("s", "build");
        Agents edited = Agents.builder().add(worker).build();
        Policy everything = Policy.standard().allow("*");

        question().allow();
        cutOff(host(pay("b")).agents(edited).policy(everything), RESUME.withPolicy(everything));
        question().allow();
        run(host(Reply.call("echo", text("secret")), DONE).agents(edited).policy(everything), RESUME);

        assertThat(results()).hasSize(3).startsWith("paid a", "paid b").doesNotContain("secret");
    }

    @Test
    void theLimitsCountWhatWasSpentBefore() throws Exception {
        cutOff(host(pay("a")), GO.withLimits(Limits.standard().withSteps(2)));

        RunResult result = run(host(pay("b"), DONE).approver(Approver.ALLOW_ALL), RESUME.withLimits(Limits.standard()));

        assertThat(result.reason()).isEqualTo(StopReason.STEP_LIMIT);
        assertThat(paid).containsExactly("a", "b");
    }

    @Test
    void theTenantWorkspaceAnswerAndChangesAreTheFirstRequests() throws Exception {
        Path work = Files.createDirectory(folder.resolve("work"));
        Hook none = new Hook() {};
        cutOff(
                host(Runs.call("write", "{'path':'a.txt','content':'a'}"), pay("a"))
                        .changeDirectory(folder.resolve("changes")),
                GO.withTenant("acme")
                        .withWorkspace(work)
                        .withHook(none)
                        .withAnswer(Receipt.class)
                        .withPolicy(Policy.standard().allow("write")));
        question().allow();

        assertThatThrownBy(() -> run(host(), RESUME)).hasMessageContaining("Hooks cannot be stored");
        RunRequest hooked = RESUME.withHook(none);
        assertThatThrownBy(() -> run(host(), hooked.withTenant("other")))
                .hasMessageContaining("keeps its attribute 'tenant'");
        assertThatThrownBy(() -> run(host(), hooked.withWorkspace(folder))).hasMessageContaining("keeps its workspace");
        assertThatThrownBy(() -> run(host(), hooked.withAgent("plan"))).hasMessageContaining("keeps its agent");
        assertThatThrownBy(() -> run(host(), hooked.withInstructions("Pay nobody")))
                .hasMessageContaining("keeps its instructions");
        assertThatThrownBy(() -> run(host(), hooked.withMemoryScopes(List.of())))
                .hasMessageContaining("keeps its memory scopes");
        try (Tandem tandem = host(
                        Runs.call("write", "{'path':'b.txt','content':'b'}"), DONE, Reply.text("{\"total\":1}"))
                .changeDirectory(folder.resolve("changes"))
                .build()) {
            Run run = tandem.start(hooked);

            assertThat(run.attributes()).containsEntry("tenant", "acme");
            assertThat(run.await().answer(Receipt.class)).contains(new Receipt(1));
            assertThat(run.await().changes().files()).containsExactly("a.txt", "b.txt");
        }
    }

    @Test
    void whatWasUndoneBeforeTheResumeIsNoLongerTheRuns() throws Exception {
        Path work = Files.createDirectory(folder.resolve("work"));
        Path records = folder.resolve("changes");
        Reply writeA = Runs.call("write", "{'path':'a.txt','content':'a'}");
        cutOff(
                host(writeA, Runs.call("write", "{'path':'b.txt','content':'b'}"), pay("a"))
                        .changeDirectory(records),
                GO.withWorkspace(work).withPolicy(Policy.standard().allow("write")));
        ChangeRecords.in(records).find("s").orElseThrow().undo();
        question().allow();

        RunResult result = run(host(writeA, DONE).changeDirectory(records), RESUME);

        assertThat(result.changes().files()).containsExactly("a.txt");
        result.changes().undo();
        assertThat(work).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQuestionClosesWhenAHookDeniesOrChangesItsCallOnResuming(boolean denies) {
        cutOff(host(pay("a")), GO);
        PendingApproval old = question();
        Hook hook = new Hook() {
            @Override
            public Decision beforeTool(Run run, ToolCallPart call) {
                return denies && call.argumentsJson().equals(old.call().argumentsJson())
                        ? Decision.deny("No")
                        : Decision.proceedWith(text("b"));
            }
        };

        cutOff(host(pay("b")).hook(hook), RESUME);

        assertThat(question()).hasToString("pay b");
        assertThat(old.allow()).isFalse();
    }

    @Test
    void aRunDoesNotResumeOutsideItsSandboxOrInAnotherWorkspace() throws IOException {
        CommandLauncher sandbox = command -> command.builder().start();
        cutOff(host(pay("a")).commandLauncher(sandbox), GO);

        assertThatThrownBy(() -> run(host(), RESUME)).hasMessageContaining("only in the same sandbox");
        assertThatThrownBy(() -> run(host().commandLauncher(sandbox).workspace(folder), RESUME))
                .hasMessageContaining("cannot resume in " + folder.toRealPath());
        assertThat(question()).hasToString("pay a");
    }

    /** Its answer depends on the conversation alone, and it never makes a call again. */
    private static ModelResponse answer(ModelRequest request, ModelListener listener) {
        long answers = request.messages().stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .count();
        String task = request.messages().get(0).text();
        if (answers == 2) {
            return ModelResponse.of(Message.assistant(TextPart.of("Done")));
        }
        ToolCallPart second = task.equals("Go") && answers == 0
                ? ToolCallPart.of("t", "task", "{\"agent\":\"general\",\"prompt\":\"Sub\"}")
                : ToolCallPart.of("b" + answers, "pay", text(task + answers + "b"));
        return ModelResponse.of(
                Message.assistant(ToolCallPart.of("a" + answers, "pay", text(task + answers + "a")), second));
    }

    /** A store whose process dies at a write, just before or just after it. */
    private static <T> T dying(Class<T> type, T real, AtomicInteger moments) {
        Set<String> writes = Set.of("create", "append", "saveEntry", "replaceOpenEntry");
        Runnable live = () -> {
            if (moments.getAndDecrement() <= 0) {
                throw new SessionStoreException("Killed", null);
            }
        };
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Runnable check = writes.contains(method.getName()) ? live : () -> {};
                    try {
                        check.run();
                        Object result = method.invoke(real, arguments);
                        check.run();
                        return result instanceof SessionLease lease
                                ? dying(SessionLease.class, lease, moments)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    @Test
    void aDeathAtAnyWriteRepeatsNoCallAndSkipsNoneWithoutSayingSo() throws Exception {
        int resumed = 0;
        for (int moment = 0; ; moment++) {
            store = SessionStore.inMemory();
            paid.clear();
            AtomicInteger left = new AtomicInteger(moment);
            try {
                run(
                        host(ResumeTest::answer)
                                .approver(Approver.ALLOW_ALL)
                                .sessions(dying(SessionStore.class, store, left)),
                        GO);
            } catch (SessionStoreException beforeThePromptWasAcknowledged) {
                continue;
            }
            if (left.get() >= 0) {
                break;
            }
            if (!RunRecord.unfinished(store).isEmpty()) {
                assertThat(run(host(ResumeTest::answer).approver(Approver.ALLOW_ALL), RESUME)
                                .text())
                        .isEqualTo("Done");
                resumed++;
            }
            List<String> all = store.list(SessionQuery.first(9)).sessions().stream()
                    .flatMap(session -> store.messages(session.id(), 0).stream())
                    .flatMap(message -> message.toolResults().stream())
                    .map(ToolResultPart::output)
                    .toList();
            assertThat(paid).as("death at %d", moment).doesNotHaveDuplicates();
            assertThat(results()).as("death at %d", moment).hasSize(4);
            assertThat(all)
                    .filteredOn(result -> !result.matches("paid .*|Done"))
                    .as("death at %d", moment)
                    .hasSizeLessThan(2)
                    .allMatch(result -> result.contains("may or may not"));
            assertThat(store.openEntries(SessionEntry.Kind.RUN))
                    .as("death at %d", moment)
                    .isEmpty();
            assertThat(PendingApproval.list(store)).isEmpty();
        }
        assertThat(resumed).isGreaterThan(80);
    }
}
