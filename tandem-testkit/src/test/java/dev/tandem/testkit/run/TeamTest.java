package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.first;
import static dev.tandem.testkit.run.Runs.results;
import static dev.tandem.testkit.run.Runs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.SpawnPolicy;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.Lineage;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.model.SeenRequest;
import dev.tandem.testkit.run.Runs.Text;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TeamTest {
    private static final Agents AGENTS = Agents.builder()
            .add(Agent.builder("lead").prompt("lead").withoutTools("send").build())
            .add(Agent.builder("worker").prompt("worker").model("Small").build())
            .build();
    private static final RunRequest LEAD = RunRequest.of("worker worker send").withAgent("lead");

    private static Reply task(String agent, String prompt) {
        return call("task", "{'agent':'%s','prompt':'%s'}".formatted(agent, prompt));
    }

    /** A prompt names a chain of agents to hand it down, and then a tool. Each reports what it was told. */
    private static Reply relay(SeenRequest request) {
        if (!request.toolResults().isEmpty()) {
            return Reply.text(request.toolResults().get(0).output());
        }
        String[] words = request.userText().split(" ", 2);
        return words.length == 2 ? task(words[0], words[1]) : Reply.call(words[0], text("it"));
    }

    private static Tandem.Builder team(Script script) {
        return Tandem.builder(ScriptedModel.of(script))
                .agents(AGENTS)
                .tool(Tools.of("send", "", Text.class, text -> "sent"))
                .tool(Tools.readOnly("hang", "", Text.class, text -> Runs.block()))
                .approver(Approver.ALLOW_ALL);
    }

    @Test
    void restrictionsPassDownEveryLevelUnlessThePolicyWidensThem() {
        assertThat(results(team(TeamTest::relay), LEAD))
                .containsExactly("Denied, because the agent 'lead' may not use this tool.");
        SpawnPolicy wider = SpawnPolicy.standard().allowWider("lead", "worker");
        assertThat(results(team(TeamTest::relay).spawnPolicy(wider), LEAD)).containsExactly("sent");
        assertThat(results(team(TeamTest::relay).spawnPolicy(wider), LEAD.withOnlyTools(List.of("task")))
                        .get(0))
                .startsWith("Denied");
    }

    @Test
    void storesTheLineageAndShowsQuestionsAtTheTop() throws Exception {
        try (Tandem tandem = team(TeamTest::relay)
                .spawnPolicy(SpawnPolicy.standard().withMaxConcurrent(1))
                .build()) {
            Run run = tandem.start(RunRequest.of("general worker send"));
            assertThat(run.await()).hasToString("sent").returns(6, RunResult::steps);
            Run grandchild = first(run, RunEvent.SubagentStarted.class)
                    .child()
                    .children()
                    .get(0);
            assertThat(first(run, RunEvent.ApprovalRequested.class).approval().run())
                    .isSameAs(grandchild);
            assertThat(Lineage.around(tandem.sessions(), grandchild.sessionId()))
                    .hasToString("build[general[worker]]");
            assertThatThrownBy(() -> tandem.start(RunRequest.of("Go").inSession(grandchild.sessionId())))
                    .hasMessageContaining("subagent's");
        }
    }

    @Test
    void aDenialGoesBackAsAResult() {
        assertThat(results(team(TeamTest::relay), RunRequest.of("worker worker worker send"))
                        .get(0))
                .contains("only 2 levels deep");
        assertThat(results(
                                team(TeamTest::relay)
                                        .spawnPolicy(SpawnPolicy.none().allow("build", "explore")),
                                RunRequest.of("worker send"))
                        .get(0))
                .contains("'build' may not start 'worker'");
        assertThat(results(team(TeamTest::relay), RunRequest.of("plan send")).get(0))
                .startsWith("error:")
                .contains("plan");
        assertThat(results(team(TeamTest::relay).spawnPolicy(SpawnPolicy.none()), RunRequest.of("worker send"))
                        .get(0))
                .contains("no tool 'task'");
    }

    @Test
    void limitsHowManyStartAndHowManyWorkAtOnce() {
        AtomicInteger working = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CountDownLatch pair = new CountDownLatch(2);
        Reply many = IntStream.range(0, 7)
                .boxed()
                .reduce(
                        task("worker", "job"),
                        (reply, i) -> reply.andCall("task", "{\"agent\":\"worker\",\"prompt\":\"job\"}"),
                        (a, b) -> b);
        ScriptedModel small = ScriptedModel.of(request -> {
            most.accumulateAndGet(working.incrementAndGet(), Math::max);
            pair.countDown();
            pair.await();
            Thread.sleep(20);
            working.decrementAndGet();
            return DONE;
        });
        List<String> results = results(team(Script.of(many, DONE))
                .model("small", small)
                .spawnPolicy(SpawnPolicy.standard().withMaxAgents(6).withMaxConcurrent(2)));
        assertThat(results).filteredOn("Done"::equals).hasSize(6);
        assertThat(results)
                .filteredOn(result -> result.contains("its 6 subagents"))
                .hasSize(2);
        assertThat(most).hasValue(2);
    }

    @Test
    void childrenSpendTheirParentsBudget() throws Exception {
        try (Tandem tandem = team(request -> relay(request).withUsage(Usage.of(100, 0)))
                .limits(Limits.standard().withTokens(200))
                .build()) {
            Run run = tandem.start(LEAD);
            assertThat(run.await())
                    .returns(StopReason.TOKEN_LIMIT, RunResult::reason)
                    .returns(Usage.of(200, 0), RunResult::usage);
            assertThat(run.children().get(0).children().get(0).await())
                    .returns(StopReason.TOKEN_LIMIT, RunResult::reason)
                    .returns(0, RunResult::steps);
        }
    }

    @Test
    void cancellingReachesDescendantsButNotAncestors() throws Exception {
        try (Tandem tandem = team(TeamTest::relay).build()) {
            for (boolean fromTheTop : List.of(true, false)) {
                Run run = tandem.start(RunRequest.of("worker worker hang"));
                Run child = first(run, RunEvent.SubagentStarted.class).child();
                Run grandchild = first(child, RunEvent.SubagentStarted.class).child();
                first(grandchild, RunEvent.ToolCalled.class);
                (fromTheTop ? run : child).cancel();
                assertThat(run.await().reason()).isEqualTo(fromTheTop ? StopReason.CANCELLED : StopReason.COMPLETED);
                assertThat(Stream.of(child, grandchild)
                                .map(ended -> ended.result().getNow(null).reason()))
                        .containsOnly(StopReason.CANCELLED);
            }
        }
    }
}
