package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.Hook;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HookTest {
    private static final Reply WRITE = call("write", "{'path':'a.txt','content':'x'}");

    @TempDir
    Path root;

    private Tandem.Builder builder(Reply... replies) {
        return Tandem.builder(ScriptedModel.of(replies))
                .workspace(root)
                .tool(ECHO)
                .policy(Policy.standard().allow("write").deny("write", "closed/*"));
    }

    private static Hook before(Callable<Hook.Decision> decision) {
        return new Hook() {
            @Override
            public Decision beforeTool(Run run, ToolCallPart call) throws Exception {
                return decision.call();
            }
        };
    }

    private static Hook writingTo(String path) {
        return before(() -> Hook.Decision.proceedWith("{\"path\":\"" + path + "\",\"content\":\"x\"}"));
    }

    private static Hook after(Function<String, Callable<String>> change) {
        return new Hook() {
            @Override
            public ToolResult afterTool(Run run, ToolCallPart call, ToolResult result) throws Exception {
                return ToolResult.of(change.apply(result.output()).call());
            }
        };
    }

    private static Hook atEnd(Function<String, Optional<String>> judge) {
        return new Hook() {
            @Override
            public Optional<String> beforeEnd(Run run, String answer) {
                return judge.apply(answer);
            }
        };
    }

    @Test
    void refusesOrChangesACall() {
        assertThat(results(builder(WRITE, DONE).hook(before(() -> Hook.Decision.deny("Frozen.")))))
                .containsExactly("error: Denied by the host. Frozen.");
        assertThat(results(builder(WRITE, DONE).hook(writingTo("b.txt")))).containsExactly("Created b.txt.");
        assertThat(root.resolve("a.txt")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"closed/a.txt, the host has the rule", ".env, may hold secrets", "../a.txt, one that cannot run"})
    void aChangedCallIsJudgedAgain(String path, String cause) {
        assertThat(results(builder(WRITE, DONE).hook(writingTo(path))).get(0))
                .startsWith("error: Denied")
                .contains(cause);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void cannotRescueACallThatThePolicyDenies() {
        Reply closed = call("write", "{'path':'closed/a.txt','content':'x'}");
        assertThat(results(builder(closed, DONE).hook(writingTo("b.txt"))).get(0))
                .startsWith("error: Denied, because");
    }

    @Test
    void theApproverSeesTheChangedCall() {
        List<String> asked = new CopyOnWriteArrayList<>();
        results(builder(WRITE, DONE)
                .policy(Policy.standard())
                .hook(writingTo("b.txt"))
                .approver(approval -> {
                    asked.add(approval.call().argumentsJson());
                    approval.allow();
                }));
        assertThat(asked).containsExactly("{\"path\":\"b.txt\",\"content\":\"x\"}");
    }

    @Test
    void oneThatThrowsAnswersNullOrHangsDeniesTheCall() {
        List<Callable<Hook.Decision>> faults = List.of(
                () -> {
                    throw new IOException("No database");
                },
                () -> null,
                () -> Hook.Decision.proceedWith(Runs.block()));
        for (Callable<Hook.Decision> fault : faults) {
            Run run = finished(builder(WRITE, DONE)
                    .limits(Limits.standard().withToolTime(Duration.ofMillis(50)))
                    .hook(before(fault)));
            assertThat(events(run, RunEvent.ToolFinished.class).get(0).result())
                    .hasToString("Denied: the host's check of this call failed.");
            assertThat(events(run, RunEvent.Warning.class))
                    .anyMatch(warning -> warning.message().startsWith("A hook before 'write'"));
        }
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void changesAResultInOrderAndWithholdsItIfItThrows() {
        Reply echo = call("echo", "{'text':'card 4111'}");
        assertThat(results(
                        builder(echo, DONE).hook(after(text -> () -> text.replace("4111", "****"))),
                        RunRequest.of("Go").withHook(after(text -> () -> text + " (4111 was masked)"))))
                .containsExactly("card **** (4111 was masked)");
        assertThat(results(builder(echo, DONE).hook(after(text -> () -> Files.readString(root)))))
                .containsExactly("error: The call ran, but its result is withheld: the host's check of it failed.");
    }

    @Test
    void aCancelledRunKeepsNoResultThatItsHookHasNotPassed() throws InterruptedException {
        CountDownLatch checking = new CountDownLatch(1);
        Hook slow = after(text -> () -> {
            checking.countDown();
            return Runs.block();
        });
        try (Tandem tandem = builder(call("echo", "{'text':'4111'}")).hook(slow).build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            checking.await();
            run.cancel();
            assertThat(results(tandem, run)).singleElement().asString().contains("interrupted");
        }
    }

    @Test
    void aRequestsHookHoldsForSubagents() {
        Hook noWrites = new Hook() {
            @Override
            public Decision beforeTool(Run run, ToolCallPart call) {
                return call.name().equals("write") ? Decision.deny("") : Decision.proceed();
            }
        };
        Reply task = call("task", "{'agent':'general','prompt':'Write'}");
        Reply misspelt = call("functions.Write", "{'path':'a.txt','content':'x'}");
        assertThat(results(
                        builder(task, misspelt, DONE, DONE), RunRequest.of("Go").withHook(noWrites)))
                .containsExactly("Done");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void sendsTheAgentBackToWorkWithinItsLimits() {
        ScriptedModel model = ScriptedModel.of(DONE, Reply.text("Tested"));
        Hook wantsTests = atEnd(answer -> Optional.of("Run the tests").filter(any -> answer.equals("Done")));
        assertThat(finished(Tandem.builder(model).hook(wantsTests)).result().join())
                .hasToString("Tested");
        assertThat(model.requests().get(1).userText()).contains("Run the tests");

        Tandem.Builder stubborn = Tandem.builder(ScriptedModel.of(request -> DONE))
                .contextWindow(4000)
                .limits(Limits.standard().withSteps(3))
                .hook(atEnd(answer -> Optional.of("FAILED at line 1\n".repeat(5000))));
        assertThat(finished(stubborn).result().join().reason()).isEqualTo(StopReason.STEP_LIMIT);
    }

    @Test
    void aRunWhoseLastCheckThrowsHasNotCompleted() {
        Hook broken = atEnd(answer -> {
            throw new IllegalStateException("No build");
        });
        assertThat(finished(builder(DONE).hook(broken)).result().join())
                .hasToString("INTERNAL_ERROR: A hook before the end threw java.lang.IllegalStateException: No build");
    }
}
