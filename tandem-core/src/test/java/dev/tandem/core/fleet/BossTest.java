package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BossTest extends SimulatedTest {
    private String boss;
    private String worker;

    @BeforeEach
    void formTeam() {
        boss = sim.spawn(sim.spec("chat").withClass("Boss"));
        worker = sim.spawn(sim.spec("chat").withClass("builder").withBoss(boss));
        sim.send(boss, "Build it");
    }

    private static String order(String agent, String task) {
        return "```delegation|{\"agent\": \"%s\", \"task\": \"%s\"}|```|".formatted(agent, task);
    }

    private void answer(String id, String text) {
        sim.say(id, "text " + text, "done");
    }

    private String lastHeard(String id) {
        return sim.heard(id).get(sim.heard(id).size() - 1);
    }

    @Test
    void hearsEachResultWhenThatTurnEndsEvenUnderANewHost() {
        assertThat(lastHeard(boss)).contains(worker + ": Ada (builder), idle").endsWith("Build it");
        answer(boss, "Plan|" + order(worker, "First") + order(worker, "Second"));
        sim.restartHost();

        answer(worker, "One is done");
        assertThat(lastHeard(boss))
                .contains("Report from " + worker, "Task: First", "Outcome: completed", "One is done");
        sim.say(worker, "failed Overloaded");
        answer(boss, "Noted");

        assertThat(lastHeard(boss)).contains("Task: Second", "Outcome: failed (Overloaded)");
        assertThat(sim.heard(worker)).containsExactly("First", "Second");
    }

    @Test
    void reachesOnlyItsOwnTeam() {
        String stranger = sim.spawn(sim.spec("chat"));
        answer(boss, order(stranger, "Obey") + order(boss, "Loop") + "```delegation|not json|```");

        assertThat(sim.heard(stranger)).isEmpty();
        assertThat(lastHeard(boss))
                .contains(
                        "'" + stranger + "' is not in your team",
                        "'" + boss + "' is not in your team",
                        "must hold JSON");

        sim.send(worker, "Work");
        answer(worker, order(boss, "Mutiny"));
        assertThat(sim.events(worker, AgentEvent.Delegated.class)).isEmpty();
    }

    @Test
    void aQuotedBlockIsNoOrder() {
        answer(boss, "````markdown|" + order(worker, "Example") + "````");
        assertThat(sim.heard(worker)).isEmpty();
    }

    @Test
    void openTasksAreBounded() {
        answer(boss, order(worker, "Again").repeat(20));
        assertThat(sim.events(boss, AgentEvent.Delegated.class)).hasSize(Delegations.MAX_OPEN);
        assertThat(lastHeard(boss)).contains("16 tasks are open");
    }

    @Test
    void aBossThatNeverStopsDelegatingRunsOut() {
        while (sim.agent(boss).status().state() == AgentState.WORKING) {
            answer(boss, order(worker, "Again"));
            if (sim.agent(worker).status().state() == AgentState.WORKING) {
                answer(worker, "Done");
            }
            assertThat(sim.heard(worker).size()).isLessThanOrEqualTo(Delegations.MAX_PER_REQUEST);
        }
        sim.send(boss, "A new request");
        answer(boss, order(worker, "Again"));
        assertThat(sim.heard(worker)).hasSize(Delegations.MAX_PER_REQUEST + 1);
    }

    @Test
    void hearsOfAWorkerThatIsDeleted() {
        answer(boss, order(worker, "Work"));
        sim.agent(worker).delete();
        sim.settle();
        assertThat(lastHeard(boss)).contains("Outcome: interrupted");
    }

    @Test
    void neverWaitsOnAWorkerThatIsInError() {
        sim.send(worker, "Work");
        sim.say(worker, "config Wrong key");
        answer(boss, order(worker, "Work"));
        assertThat(lastHeard(boss)).contains("Outcome: cancelled (The agent is in error: Wrong key");
    }

    @Test
    void aReportWaitsForABossThatThisHostCannotTakeUp() throws IOException {
        answer(boss, order(worker, "Work"));
        Path record = scratch.resolve("fleet/agents/" + boss + "/agent.json");
        String sound = Files.readString(record);
        Files.writeString(record, "{\"version\": 99}");
        sim.restartHost();
        assertThat(sim.fleet.problems()).hasSize(1);
        answer(worker, "It is done");

        Files.writeString(record, sound);
        sim.restartHost();
        sim.settle();

        assertThat(lastHeard(boss)).contains("Report from " + worker, "It is done");
        assertThat(sim.agent(boss).status().openTasks()).isZero();
    }
}
