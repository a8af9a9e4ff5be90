package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.first;
import static dev.tandem.testkit.run.Runs.results;
import static dev.tandem.testkit.run.Runs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.AgentException;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.message.Message;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.TokenAccount;
import dev.tandem.core.window.Window;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.run.Runs.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class LoopTest {
    private static Tandem.Builder with(Reply... replies) {
        return with(Script.of(replies));
    }

    private static Tandem.Builder with(Script script) {
        return Tandem.builder(ScriptedModel.of(script)).contextWindow(32_000).tool(ECHO);
    }

    @Test
    void goesRoundUntilTheModelAnswers() {
        Run run = finished(with(
                Reply.reasoning("Hm").andCall("echo", text("hi")).withUsage(Usage.of(10, 2)),
                DONE.withUsage(Usage.of(20, 3))));
        assertThat(events(run, RunEvent.class))
                .hasToString(
                        "[Started, MessageStored, StepStarted, ReasoningDelta, UsageReported, MessageStored, ToolCalled, ToolFinished, MessageStored, StepStarted, TextDelta, UsageReported, MessageStored, Finished]");
        assertThat(run.result().join())
                .hasToString("Done")
                .returns(2, RunResult::steps)
                .returns(Usage.of(30, 5), RunResult::usage);
        assertThat(run.cancel()).isFalse();
    }

    @Test
    void mistakesGoBackToTheModel() {
        Tool broken = Tools.readOnly("broken", "", Text.class, text -> {
            throw new StackOverflowError("deep");
        });
        assertThat(results(with(
                                Reply.call("python", "{}")
                                        .andCall("echo", "{\"text\":")
                                        .andCall("echo", "{}")
                                        .andCall("broken", text(""))
                                        .andCall("functions.Echo", text("found")),
                                DONE)
                        .tool(broken)))
                .satisfiesExactly(
                        unknown -> assertThat(unknown)
                                .isEqualTo(
                                        "error: There is no tool 'python'. The tools are [todo, session_search, task, echo, broken]."),
                        malformed -> assertThat(malformed).startsWith("error: The arguments are not valid JSON"),
                        missing -> assertThat(missing).startsWith("error: Invalid arguments"),
                        thrown -> assertThat(thrown)
                                .isEqualTo("error: The tool 'broken' failed: java.lang.StackOverflowError: deep"),
                        misspelt -> assertThat(misspelt).isEqualTo("found"));
    }

    @Test
    void boundsOutputBetweenCharacters() {
        String output = results(with(Reply.call("echo", text("😀".repeat(500))), DONE)
                        .limits(Limits.standard().withToolOutputChars(102)))
                .get(0);
        assertThat(output)
                .hasSizeLessThan(200)
                .contains("left out")
                .isEqualTo(new String(output.getBytes(UTF_8), UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"1,6", "2,7"})
    void warnsAModelThatRepeatsItselfAndThenStops(int cycle, int steps) {
        AtomicInteger step = new AtomicInteger();
        try (Tandem tandem = with(request ->
                        Reply.call("echo", " ".repeat(step.get()) + text("n" + step.getAndIncrement() % cycle)))
                .build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            assertThat(results(tandem, run))
                    .hasSize(steps)
                    .filteredOn(result -> result.contains("made this call before"))
                    .hasSize(4);
            assertThat(run.result().join())
                    .returns(StopReason.REPEATED_CALLS, RunResult::reason)
                    .returns("", RunResult::text);
        }
    }

    /** Repeats one call between others that are new, which is progress. */
    private static Script endless() {
        AtomicInteger step = new AtomicInteger();
        return request -> Reply.call("echo", text(step.incrementAndGet() % 2 == 0 ? "test" : "edit " + step))
                .withUsage(Usage.of(90, 10));
    }

    @Test
    void stopsAtItsLimits() {
        assertThat(finished(with(endless()).limits(Limits.standard().withSteps(30)))
                        .result()
                        .join())
                .returns(StopReason.STEP_LIMIT, RunResult::reason)
                .returns(30, RunResult::steps);
        assertThat(finished(with(endless()).limits(Limits.standard().withTokens(250)))
                        .result()
                        .join())
                .returns(StopReason.TOKEN_LIMIT, RunResult::reason)
                .returns(3, RunResult::steps);
        assertThat(finished(with(endless())
                                .agents(Agents.builder()
                                        .add(Agent.builder("build").maxSteps(2).build())
                                        .build()))
                        .result()
                        .join()
                        .steps())
                .isEqualTo(2);
        assertThat(finished(with(DONE.thenFallSilent()).limits(Limits.standard().withTime(Duration.ofMillis(50))))
                        .result()
                        .join()
                        .reason())
                .isEqualTo(StopReason.TIME_LIMIT);
    }

    @Test
    void aSlowToolIsStoppedAndTheRunGoesOn() {
        assertThat(results(with(Reply.call("slow", text("")), DONE)
                        .tool(Tools.readOnly("slow", "", Text.class, text -> Runs.block()))
                        .limits(Limits.standard().withToolTime(Duration.ofMillis(20)))))
                .containsExactly("error: The tool 'slow' took more than 20 ms, and was stopped.");
    }

    @Test
    void readsRunTogetherAndWritesInOrder() {
        CyclicBarrier together = new CyclicBarrier(2);
        AtomicInteger value = new AtomicInteger();
        Tool get = Tools.readOnly("get", "", Text.class, text -> {
            together.await();
            return text.text() + value.get();
        });
        Tool bump = Tools.of("bump", "", Text.class, text -> "" + value.incrementAndGet());
        Reply calls = Reply.call("get", text("a"))
                .andCall("get", text("b"))
                .andCall("bump", text(""))
                .andCall("get", text("c"))
                .andCall("get", text("d"));
        assertThat(results(with(calls, DONE).tool(get).tool(bump).approver(Approver.ALLOW_ALL)))
                .containsExactly("a0", "b0", "1", "c1", "d1");
    }

    @Test
    void cancellingAnswersEveryCallAndFreesTheSession() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        Tool hang = Tools.of("hang", "", Text.class, text -> {
            running.countDown();
            return Runs.block();
        });
        try (Tandem tandem = with(
                        Reply.call("echo", text("a")).andCall("hang", text("")).andCall("echo", text("b")), DONE)
                .tool(hang)
                .approver(Approver.ALLOW_ALL)
                .build()) {
            RunRequest request = RunRequest.of("Go").inSession("s");
            Run run = tandem.start(request);
            running.await();
            assertThat(tandem.activeRun("s")).contains(run);
            assertThatThrownBy(() -> tandem.start(request)).isInstanceOf(SessionBusyException.class);
            assertThat(run.cancel()).isTrue();
            assertThat(results(tandem, run))
                    .satisfiesExactly(
                            done -> assertThat(done).isEqualTo("a"),
                            cut -> assertThat(cut).contains("may or may not have taken effect"),
                            never -> assertThat(never).contains("before it started"));
            assertThat(run.await().reason()).isEqualTo(StopReason.CANCELLED);
            assertThat(tandem.activeRuns()).isEmpty();
            assertThat(tandem.run(request).isCompleted()).isTrue();
        }
    }

    @Test
    void cancellingAtAnyMomentLeavesAWholeSession() throws Exception {
        Random random = new Random(5);
        try (Tandem tandem = with(endless()).build()) {
            for (int i = 0; i < 100; i++) {
                Run run = tandem.start(RunRequest.of("Go"));
                int after = random.nextInt(30);
                for (RunEvent event : run.events()) {
                    if (event.sequence() == after) {
                        run.cancel();
                    }
                }
                assertThat(results(tandem, run))
                        .hasSize(tandem.sessions().messages(run.sessionId(), 0).stream()
                                .mapToInt(message -> message.toolCalls().size())
                                .sum());
                assertThat(run.await().reason()).isIn(StopReason.CANCELLED, StopReason.STEP_LIMIT);
            }
        }
    }

    /** A kill leaves some prefix of the log, since each append is whole or absent. */
    @Test
    void resumesFromEveryPrefixOfASessionWithoutRunningAToolAgain() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        Tool count = Tools.of("count", "", Text.class, text -> "" + runs.incrementAndGet());
        Reply calls = Reply.call("count", text("a")).andCall("count", text("b"));
        try (Tandem tandem = with(request -> request.userText().equals("Go") ? calls : DONE)
                .tool(count)
                .approver(Approver.ALLOW_ALL)
                .build()) {
            tandem.run(RunRequest.of("Go").inSession("whole"));
            for (int kept = 0; kept <= 5; kept++) {
                Run run = tandem.start(RunRequest.of("Again")
                        .inSession(tandem.sessions().fork("whole", kept).id()));
                assertThat(results(tandem, run))
                        .hasSize(kept < 2 ? 0 : 2)
                        .filteredOn(result -> result.contains("interrupted"))
                        .hasSize(kept == 2 ? 2 : kept == 3 ? 1 : 0);
                assertThat(run.await().isCompleted()).isTrue();
            }
            assertThat(runs).hasValue(2);
        }
    }

    @Test
    void anOverflowCutsDeeperABoundedNumberOfTimes() throws Exception {
        ScriptedModel model = ScriptedModel.of(request -> Reply.overflow());
        SessionStore store = SessionStore.inMemory();
        store.create(
                NewSession.of("build").withId("s"),
                IntStream.range(0, 200)
                        .mapToObj(i -> i % 2 == 0 ? Message.user("word ".repeat(200)) : Message.assistant("Yes"))
                        .toList());
        try (Tandem tandem = Tandem.builder(model).sessions(store).build()) {
            assertThat(tandem.run(RunRequest.of("Go").inSession("s")).reason()).isEqualTo(StopReason.CONTEXT_OVERFLOW);
        }
        assertThat(model.requests().stream()
                        .map(request -> -request.messages().size())
                        .toList())
                .hasSize(5)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aPromptThatCannotFitIsNeverSent() throws Exception {
        try (Tandem tandem = with(DONE).build()) {
            assertThat(tandem.run(RunRequest.of("word ".repeat(40_000)).inSession("s")))
                    .returns(StopReason.CONTEXT_OVERFLOW, RunResult::reason)
                    .asString()
                    .contains("24000");
            assertThat(tandem.run(RunRequest.of("Shorter").inSession("s")).isCompleted())
                    .isTrue();
        }
    }

    @Test
    void reportsAWindowThatWasOnlyAssumed() {
        Run run = finished(Tandem.builder(ScriptedModel.of(DONE)));
        assertThat(first(run, RunEvent.StepStarted.class))
                .returns(32_000, RunEvent.StepStarted::contextWindow)
                .returns(RunEvent.WindowSource.DEFAULT, RunEvent.StepStarted::windowSource);
        assertThat(first(run, RunEvent.Warning.class).message()).contains("32000");
    }

    @Test
    void listenersCannotHarmTheRunOrEachOther() throws Exception {
        Semaphore stalled = new Semaphore(0);
        List<RunEvent> heard = new CopyOnWriteArrayList<>();
        Run run = finished(
                with(DONE).listener(event -> stalled.acquireUninterruptibly()).listener(event -> {
                    heard.add(event);
                    if (event.sequence() == 0) {
                        throw new AssertionError("A listener's fault");
                    }
                }));
        assertThat(run.result().join().isCompleted()).isTrue();
        BlockingQueue<RunEvent> late = new LinkedBlockingQueue<>();
        run.subscribe(late::add);
        assertThat(late.take()).isInstanceOf(RunEvent.Started.class);
        while (!heard.equals(events(run, RunEvent.class))) {
            Thread.sleep(10);
        }
        stalled.release(100);
    }

    @Test
    void namesAFaultOfTheModelOrTheStore() {
        assertThat(finished(Tandem.builder((request, listener) -> null))
                        .result()
                        .join())
                .returns(StopReason.MODEL_ERROR, RunResult::reason)
                .asString()
                .contains("answered null");
        assertThat(finished(with(DONE.withFinishReason(FinishReason.REFUSED)))
                        .result()
                        .join()
                        .reason())
                .isEqualTo(StopReason.REFUSED);
        assertThat(finished(with(DONE).window(request -> {
                            throw new SessionStoreException("Disk full");
                        }))
                        .result()
                        .join())
                .hasToString("STORAGE_ERROR: Disk full");
    }

    @Test
    void refusesABadStartAndKeepsNothing() {
        Tandem tandem = with().build();
        assertThatThrownBy(() -> tandem.start(RunRequest.of("Go").inSession("s").withAgent("explore")))
                .isInstanceOf(AgentException.class);
        assertThat(tandem.sessions().find("s")).isEmpty();
        assertThatThrownBy(() -> tandem.start(RunRequest.of("Go").inSession("../s")))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> RunRequest.of(" \n")).hasMessage("The prompt is empty");
        tandem.close();
        assertThatThrownBy(() -> tandem.run("Go")).hasMessageContaining("closed");
    }

    @Test
    void eachRunSeesTheAgentsAsTheyAreThen() throws Exception {
        AtomicReference<String> prompt = new AtomicReference<>("Old");
        try (Tandem tandem = with(request -> Reply.text(request.system()))
                .agents(() -> Agents.builder()
                        .add(Agent.builder("build").prompt(prompt.get()).build())
                        .build())
                .build()) {
            assertThat(tandem.run("Go")).hasToString("Old");
            prompt.set("New");
            assertThat(tandem.run("Go")).hasToString("New");
        }
    }

    @Test
    void closingCancelsRuns() {
        Run run;
        try (Tandem tandem = with(DONE.thenFallSilent()).build()) {
            run = tandem.start(RunRequest.of("Go"));
        }
        assertThat(run.result().getNow(null).reason()).isEqualTo(StopReason.CANCELLED);
    }

    @Test
    void sendsTheAgentsTemperatureUntilTheModelRefusesIt() throws InterruptedException {
        List<OptionalDouble> sent = new ArrayList<>();
        Model model = (request, listener) -> {
            sent.add(request.temperature());
            if (sent.size() > 1 && request.temperature().isPresent()) {
                throw ModelException.refused("Unsupported", ModelException.Parameter.TEMPERATURE);
            }
            return ModelResponse.of(Message.assistant("Done"));
        };
        Agents agents = Agents.builder()
                .text("build", "---\ntemperature: 0.2\n---\nWork.")
                .build();
        try (Tandem tandem = Tandem.builder(model).agents(agents).build()) {
            for (int i = 0; i < 3; i++) {
                assertThat(tandem.run(RunRequest.of("Go").inSession("s"))).hasToString("Done");
            }
        }
        assertThat(sent)
                .containsExactly(
                        OptionalDouble.of(0.2), OptionalDouble.of(0.2), OptionalDouble.empty(), OptionalDouble.empty());
    }

    @Test
    void aHostsWindowMayKeepAllOfASessionThatWasCutBefore() throws InterruptedException {
        SessionStore store = SessionStore.inMemory();
        store.create(NewSession.of("build").withId("s"), List.of(Message.user("A"), Message.assistant("B")));
        try (SessionLease lease = store.lease("s")) {
            lease.saveCut(Cut.at(2));
        }
        Window keepsAll =
                request -> Payload.of(ModelRequest.of("", request.history()), TokenAccount.of(0, 0, 1, 0, 9), Cut.NONE);
        try (Tandem tandem = with(DONE).sessions(store).window(keepsAll).build()) {
            assertThat(tandem.run(RunRequest.of("Go").inSession("s"))).hasToString("Done");
        }
    }

    @Test
    void anEmptySessionWithoutATitleIsNamedAfterItsFirstPrompt() throws InterruptedException {
        try (Tandem tandem = with(DONE, DONE).build()) {
            String id = tandem.sessions().create(NewSession.of("build")).id();
            tandem.run(RunRequest.of("Mend the build\nIt is red").inSession(id));
            tandem.run(RunRequest.of("Thanks").inSession(id));
            assertThat(tandem.sessions().get(id).title()).isEqualTo("Mend the build");
        }
    }

    @ParameterizedTest
    @CsvSource({"/app/notes.txt, false", "/notes.txt, true", "notes.txt, false", "./notes.txt, true", "/app, false"})
    void anAgentFilesDenialsAreAnchoredAsInAnIgnoreFile(String pattern, boolean reads, @TempDir Path root)
            throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("app")).resolve("notes.txt"), "Private");
        Agents agents = Agents.builder()
                .text("build", "---\ndisallowedTools: Read(" + pattern + ")\n---\nWork.")
                .build();
        assertThat(results(with(call("read", "{'path':'app/notes.txt'}"), DONE)
                        .workspace(root)
                        .agents(agents)))
                .singleElement()
                .asString()
                .contains(reads ? "Private" : "Denied");
    }

    @Test
    void anEmptyAnswerIsPointedOut() {
        assertThat(events(finished(with(Reply.text(""))), RunEvent.Warning.class))
                .extracting(RunEvent.Warning::message)
                .containsExactly("The model's answer is empty");
    }
}
