package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.fleet.AgentEvent.Restarting;
import dev.tandem.core.fleet.AgentEvent.TurnEnded;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WatchdogTest extends SimulatedTest {
    private String id;

    @BeforeEach
    void finishOneTurn() {
        id = sim.spawn(sim.spec("chat"));
        sim.send(id, "Old task");
        sim.say(id, "session s1", "text Done", "done");
    }

    private AgentStatus status() {
        return sim.agent(id).status();
    }

    @Test
    void continuesTheInterruptedTurnInTheSameSession() {
        sim.send(id, "New task");
        sim.say(id, "tool t1", "delta half");
        sim.exit(id, 137);

        assertThat(status().error().orElseThrow()).startsWith("chat was killed by signal 9");
        assertThat(sim.events(id, AgentEvent.ToolFinished.class))
                .singleElement()
                .matches(AgentEvent.ToolFinished::isError);
        assertThat(sim.events(id, AgentEvent.TextDiscarded.class)).hasSize(1);
        sim.pass(Duration.ofSeconds(1));

        assertThat(sim.program(id).arguments()).containsExactly("s1");
        assertThat(sim.heard(id).get(2))
                .contains("Go on with that turn", "New task")
                .doesNotContain("Old task");
        sim.say(id, "done");
        assertThat(sim.outcomes(id)).containsExactly(TurnOutcome.COMPLETED, TurnOutcome.COMPLETED);
    }

    @Test
    void quotesTheWholeMessageIfTheModelWasNotSeenToAnswer() {
        String task = "Long task. ".repeat(500).strip();
        sim.send(id, task);
        sim.exit(id, 137);
        sim.pass(Duration.ofSeconds(1));

        assertThat(sim.heard(id).get(2))
                .contains("Check the effect of any unfinished step")
                .endsWith(task);
    }

    @Test
    void triesThreeTimesWithBackOffHoweverFarApartTheDeathsAre() {
        sim.send(id, "New task");
        sim.send(id, "Waiting");
        for (int seconds : new int[] {1, 2, 4}) {
            sim.pass(Duration.ofMinutes(5));
            sim.exit(id, 137);
            sim.pass(Duration.ofSeconds(seconds).minusMillis(200));
            assertThat(sim.alive(id)).isEmpty();
            sim.pass(Duration.ofMillis(200));
            sim.restartHost();
        }
        sim.exit(id, 139);
        sim.pass(Duration.ofDays(1));

        assertThat(sim.events(id, Restarting.class))
                .extracting(Restarting::attempt)
                .containsExactly(1, 2, 3);
        assertThat(status().error()).contains("Gave up after 3 restarts: chat was killed by signal 11\nstderr of p3");
        assertThat(sim.outcomes(id)).containsExactly(TurnOutcome.COMPLETED, TurnOutcome.FAILED);
        assertThatThrownBy(() -> sim.send(id, "More")).hasMessageContaining("needs a restart");

        sim.agent(id).restart();
        sim.settle();
        assertThat(sim.heard(id)).endsWith("Waiting");
    }

    @Test
    void aCompletedTurnRenewsTheTries() {
        for (int turn = 0; turn < 5; turn++) {
            sim.send(id, "Task");
            sim.exit(id, 137);
            sim.pass(Duration.ofSeconds(1));
            sim.say(id, "done");
        }
        assertThat(sim.events(id, Restarting.class))
                .extracting(Restarting::attempt)
                .containsExactly(1, 1, 1, 1, 1);
    }

    @Test
    void retryNoticesAreNotProgress() {
        sim.send(id, "Task");
        sim.pass(Duration.ofMinutes(9));
        sim.say(id, "warn Reconnecting");
        sim.pass(Duration.ofMinutes(1));

        assertThat(status().error().orElseThrow()).startsWith("chat made no progress for 10m");
        assertThat(sim.alive(id)).isEmpty();
    }

    @Test
    void aLongToolGetsLongerEvenUnderANewHost() {
        sim.send(id, "Task");
        sim.say(id, "tool t1");
        sim.restartHost();
        sim.pass(Duration.ofMinutes(59));
        assertThat(status().state()).isEqualTo(AgentState.WORKING);
        sim.pass(Duration.ofMinutes(1));
        assertThat(status().error().orElseThrow()).startsWith("chat made no progress for 1h");
    }

    @Test
    void anApprovalWaitsForEverAndSurvivesTheHost() {
        sim.send(id, "Task");
        sim.say(id, "ask a1");
        sim.restartHost();
        sim.pass(Duration.ofDays(3));
        assertThat(status().pendingApprovals())
                .extracting(AgentEvent.ApprovalRequested::approvalId)
                .containsExactly("a1");

        sim.agent(id).answer("a1", true);
        sim.settle();

        assertThat(sim.heard(id)).endsWith("ALLOW a1 {\"n\":1}");
        assertThat(status().state()).isEqualTo(AgentState.WORKING);
        assertThatThrownBy(() -> sim.agent(id).answer("a1", true)).hasMessage("No approval 'a1' is waiting");
    }

    @Test
    void aConfigurationErrorIsNotTriedAgain() {
        sim.send(id, "Task");
        sim.say(id, "config Wrong key");
        sim.pass(Duration.ofHours(1));

        assertThat(sim.programs(id)).hasSize(1);
        assertThat(status().needsRestart()).isTrue();
        assertThat(sim.events(id, TurnEnded.class).get(1).cause().orElseThrow()).startsWith("Wrong key");
    }

    @Test
    void deathBetweenTurnsRepeatsNothing() {
        sim.exit(id, 137);
        sim.pass(Duration.ofMinutes(1));
        assertThat(status().state()).isEqualTo(AgentState.IDLE);

        sim.send(id, "Next");
        assertThat(sim.heard(id)).containsExactly("Old task", "Next");
        assertThat(sim.program(id).arguments()).containsExactly("s1");
    }

    @Test
    void aRebootResumesWithoutUsingATry() {
        sim.send(id, "Task");
        sim.send(id, "Waiting");
        for (int i = 0; i < 5; i++) {
            sim.reboot();
            sim.settle();
        }
        assertThat(sim.program(id).arguments()).containsExactly("s1");
        sim.say(id, "done");
        assertThat(sim.heard(id)).endsWith("Waiting");
    }

    @Test
    void aSessionThatWasNeverSavedIsNoLoss() {
        String young = sim.spawn(sim.spec("chat"));
        sim.send(young, "First");
        sim.say(young, "session unsaved");
        sim.exit(young, 137);
        sim.pass(Duration.ofSeconds(1));

        assertThat(sim.program(young).arguments()).containsExactly("unsaved");
        sim.exit(young, 1);

        assertThat(sim.program(young).arguments()).isEmpty();
        assertThat(sim.heard(young).get(2)).endsWith("First");
        assertThat(sim.events(young, AgentEvent.SessionLost.class)).isEmpty();
    }

    @Test
    void anIgnoredInterruptEndsTheProcess() {
        sim.send(id, "Task");
        sim.send(id, "Waiting");
        assertThat(sim.agent(id).interrupt()).isTrue();
        sim.pass(Duration.ofSeconds(5));

        assertThat(sim.outcomes(id)).endsWith(TurnOutcome.INTERRUPTED);
        assertThat(sim.heard(id)).endsWith("Task", "INTERRUPT", "Waiting");
        assertThat(sim.programs(id)).hasSize(2);
    }

    @Test
    void outputIsBounded() {
        sim.program(id).extraBytes = 65 << 20;
        sim.settle();
        assertThat(sim.alive(id)).isEmpty();

        sim.send(id, "Task");
        sim.program(id).extraBytes = 2L << 30;
        sim.settle();
        assertThat(status().error().orElseThrow()).startsWith("chat printed more than 1 GB");
    }
}
