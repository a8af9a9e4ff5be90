package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.agent.Skills;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetTest extends SimulatedTest {
    @Test
    void messagesWaitInOrderAcrossHosts() {
        String id = sim.spawn(sim.spec("chat"));
        assertThat(sim.agent(id).status().state()).isEqualTo(AgentState.SPAWNING);
        Turn first = sim.send(id, "One");
        sim.send(id, "Two");
        sim.say(id, "text Answer");
        sim.restartHost();

        assertThatThrownBy(() -> first.await(Duration.ZERO)).hasMessageContaining("closed");
        assertThat(sim.agent(id).status().queuedMessages()).isEqualTo(1);
        assertThat(sim.heard(id)).containsExactly("One");
        sim.say(id, "done");
        assertThat(sim.heard(id)).containsExactly("One", "Two");
        assertThat(sim.events(id, AgentEvent.TurnEnded.class).get(0).answer()).isEqualTo("Answer");
    }

    @Test
    void deletingGivesEveryMessageItsOutcome() throws Exception {
        String id = sim.spawn(sim.spec("once"));
        CliAgent agent = sim.agent(id);
        Turn running = sim.send(id, "One");
        Turn waiting = sim.send(id, "Two");

        agent.delete();

        assertThat(running.await(Duration.ZERO).orElseThrow().outcome()).isEqualTo(TurnOutcome.INTERRUPTED);
        assertThat(waiting.await(Duration.ZERO).orElseThrow().outcome()).isEqualTo(TurnOutcome.CANCELLED);
        assertThat(sim.alive(id)).isEmpty();
        assertThat(scratch.resolve("fleet/agents")).isDirectoryNotContaining(Files::isDirectory);
        assertThatThrownBy(() -> agent.send("Three")).hasMessage("Agent %s was deleted", id);
        assertThatThrownBy(() -> sim.agent(id)).hasMessage("No agent has the id '%s'", id);
    }

    @Test
    void aTurnThatEndedWithoutAHostKeepsItsOwnOutcome() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        sim.program(id).print("failed Overloaded");
        sim.restartHost();

        assertThat(sim.agent(id).interrupt()).isFalse();
        assertThat(sim.outcomes(id)).containsExactly(TurnOutcome.FAILED);
    }

    @Test
    void theProgramsOwnTurnNeverEndsAMessages() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        sim.say(id, "own");
        assertThat(sim.outcomes(id)).isEmpty();

        sim.say(id, "done", "begin");
        sim.send(id, "Two");
        assertThat(sim.heard(id)).containsExactly("One");
        sim.say(id, "own");

        assertThat(sim.events(id, AgentEvent.TurnStarted.class))
                .extracting(AgentEvent.TurnStarted::origin)
                .containsExactly(TurnOrigin.HOST, TurnOrigin.PROGRAM, TurnOrigin.HOST);
    }

    @Test
    void theMeterNeverGuessesAndItsThresholdFiresOncePerCrossing() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        assertThat(sim.agent(id).status().context()).hasToString("unknown");
        sim.say(id, "used 5000");
        assertThat(sim.agent(id).status().context()).hasToString("5,000 of unknown");

        sim.say(id, "window 10000", "used 8000", "used 9000");
        sim.restartHost();
        sim.say(id, "used 9500", "used 1000", "used 12000");

        assertThat(sim.events(id, AgentEvent.ContextThreshold.class))
                .extracting(event -> event.context().toString())
                .containsExactly("80% (8,000 of 10,000)", "120% (12,000 of 10,000)");
    }

    @Test
    void theCostCountsEachReportOnceAcrossHostsAndSessions() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        assertThat(sim.agent(id).status().cost()).isEmpty();

        sim.say(id, "session a", "text Hello", "total 0.1", "total 0.3", "cost 1");
        sim.restartHost();
        sim.say(id, "total 0.35", "session b", "total 0.5", "total 0.01");

        assertThat(sim.events(id, AgentEvent.UsageReported.class))
                .map(event -> event.usage().cost().orElseThrow().toPlainString())
                .containsExactly("0.1", "0.2", "1", "0.05", "0.5", "0.01");
        assertThat(sim.agent(id).status().cost()).contains(new BigDecimal("1.86"));
    }

    @Test
    void theHostsWindowOutranksThePrograms() {
        String id = sim.spawn(sim.spec("chat").withContextWindow(400));
        sim.send(id, "One");
        sim.say(id, "window 1000000", "used 100");
        assertThat(sim.agent(id).status().context().fraction()).hasValue(0.25);
    }

    @Test
    void strangeLinesAndAFailingDriverStopNothing() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        sim.say(id, "Update available!", "used many", "done");

        assertThat(sim.events(id, AgentEvent.Unrecognized.class))
                .extracting(AgentEvent.Unrecognized::line)
                .containsExactly("Update available!", "used many");
        assertThat(sim.outcomes(id)).containsExactly(TurnOutcome.COMPLETED);
    }

    @Test
    void whatIsMissingIsNamedAtSpawn() {
        Path nowhere = scratch.resolve("nowhere");
        assertThatThrownBy(() -> sim.spawn(AgentSpec.of("Ada", "chat", nowhere)))
                .hasMessage("The working directory %s does not exist", nowhere);
        assertThatThrownBy(() -> sim.spawn(sim.spec("other")))
                .hasMessage("No driver has the id 'other'; found [chat, once]");
        assertThatThrownBy(() -> sim.spawn(sim.spec("chat").withBoss("nobody")))
                .hasMessage("No agent has the id 'nobody'");
        assertThatThrownBy(() -> sim.spawn(sim.spec("chat").withClass("wizard")))
                .hasMessageStartingWith("No class is named 'wizard'; found [architect,");
        assertThat(sim.fleet.agents()).isEmpty();

        Fleet.Builder bare = Fleet.builder(scratch.resolve("bare"))
                .driver(new LineDriver("sh", true))
                .environment(Map.of("PATH", "/bin"));
        Map<String, UnaryOperator<Fleet.Builder>> faults = new LinkedHashMap<>();
        faults.put("The fleet was not told where the program 'sh' is", builder -> builder);
        faults.put("The program 'sh' is in none of " + nowhere, builder -> builder.searchPath(nowhere.toString()));
        faults.put(
                "The program " + nowhere + " does not exist",
                builder -> builder.searchPath("/bin").program("sh", nowhere));
        faults.forEach((message, option) -> {
            try (Fleet fleet = option.apply(bare).open()) {
                assertThatThrownBy(() -> fleet.spawn(sim.spec("sh"))).hasMessage(message);
            }
        });
    }

    @Test
    void aClassGivesDefaultsThatTheAgentMayOverride() throws IOException {
        Path file = Files.writeString(
                scratch.resolve("tester.md"), "---\nicon: T\nmodel: small\nskills: junit\n---\nTest the edges.");
        AgentClasses classes = AgentClasses.load(
                file, Skills.builder().text("junit", "Use JUnit.").build());
        try (Fleet fleet = Fleet.builder(scratch.resolve("other"))
                .driver(LineDriver.CHAT)
                .program("chat", Simulation.ANY_PROGRAM)
                .classes(classes)
                .open()) {
            AgentSpec spec = sim.spec("chat").withClass("Tester").withInstructions("Be brief.");
            AgentStatus status = fleet.spawn(spec).status();

            assertThat(status.spec().instructions())
                    .isEqualTo("# Skill: junit\n\nUse JUnit.\n\nTest the edges.\n\nBe brief.");
            assertThat(status.spec().model()).contains("small");
            assertThat(status.icon()).isEqualTo("T");
            assertThat(fleet.spawn(spec.withModel("big")).status().spec().model())
                    .contains("big");
        }
    }

    @Test
    void inputPastALimitIsRefused() {
        CliAgent agent = sim.fleet.spawn(sim.spec("chat"));
        assertThatThrownBy(() -> agent.send(" ")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> agent.send("x".repeat(1_000_001))).hasMessageContaining("this has 1000001");
        assertThatThrownBy(() -> sim.spec("chat").withModel("--yolo"))
                .hasMessageContaining("must not start with a dash");
        assertThatThrownBy(() -> AgentSpec.of("a\nb", "chat", scratch)).hasMessageContaining("one line");
        IntStream.range(0, Turns.MAX_QUEUED).forEach(n -> agent.send("Message " + n));
        assertThatThrownBy(() -> agent.send("One more")).hasMessage("256 messages are already waiting");
    }

    @Test
    void aFolderHasOneHostAndAnyNumberOfReaders() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "One");
        Path folder = scratch.resolve("fleet");

        assertThatThrownBy(() -> Fleet.builder(folder).open()).hasMessageStartingWith("Another host");
        assertThat(FleetRecords.in(folder).agents())
                .extracting(AgentStatus::state)
                .containsExactly(AgentState.WORKING);
        assertThat(FleetRecords.in(folder).events(id).stream(0).toList()).isEqualTo(sim.events(id, AgentEvent.class));
    }

    @Test
    void anAgentOfALaterVersionIsLeftAlone() throws IOException {
        String later = sim.spawn(sim.spec("chat"));
        String sound = sim.spawn(sim.spec("chat"));
        Path record = Files.writeString(scratch.resolve("fleet/agents/" + later + "/agent.json"), "{\"version\":3}");

        sim.restartHost();

        assertThat(sim.fleet.agents()).extracting(CliAgent::id).containsExactly(sound);
        assertThat(sim.fleet.problems())
                .singleElement()
                .asString()
                .contains(later, "has version 3, and this release reads version 2");
        assertThat(record).hasContent("{\"version\":3}");
    }
}
