package dev.tandem.providers.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.context.SlidingWindow;
import dev.tandem.context.TokenCounters;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hand-overs through the standard window. A script plays Codex, and keeps what it is told. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class HandOverTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(ints = {500, 3000})
    void aFreshSessionOpensWithABoundedAccountOfTheOld(int budget) throws Exception {
        Path work = Files.createDirectory(scratch.resolve("work"));
        String tool =
                "{'type':'item.completed','item':{'id':'i1','type':'command_execution','command':'make','aggregated_output':'%s'}}"
                        .formatted("warning 語 ".repeat(3000));
        Path program = Files.writeString(
                scratch.resolve("program"),
                "#!/bin/sh\necho \"$*\" > ../arguments; cat > ../heard; echo x >> made.txt\n"
                        + KnownFaultsTest.say(
                                CodexRunTest.STARTED,
                                tool,
                                CodexRunTest.message("It builds now"),
                                CodexRunTest.COMPLETED));
        program.toFile().setExecutable(true);
        try (Fleet fleet = Fleet.builder(scratch.resolve("fleet"))
                .driver(new BuiltInCli.Codex())
                .program("codex", program)
                .environment(Map.of("PATH", "/usr/bin:/bin"))
                .open()) {
            CliAgent agent = fleet.spawn(AgentSpec.of("Ada", "codex", work));
            for (int n = 1; n <= 12; n++) {
                assertThat(agent.send("Request " + n + ": " + "details ".repeat(2000))
                                .await(Duration.ofMinutes(1)))
                        .isPresent();
            }

            String text = agent.handOver(agent.snapshot("Full"), SlidingWindow.of(TokenCounters.o200k()), budget);

            assertThat(TokenCounters.o200k().count(text)).isBetween(budget / 10, budget);
            assertThat(text)
                    .contains("made.txt", "Request 12:", "It builds now")
                    .doesNotContain("Request 2:");
            assertThat(agent.status().sessionId()).isEmpty();
            assertThat(agent.send("Go on").await(Duration.ofMinutes(1))).isPresent();
            assertThat(scratch.resolve("arguments")).content().doesNotContain("resume");
            assertThat(scratch.resolve("heard")).content(UTF_8).isEqualTo(text + "\n\nGo on");
            assertThat(agent.send("And on").await(Duration.ofMinutes(1))).isPresent();
            assertThat(scratch.resolve("heard")).hasContent("And on");
            assertThat(agent.snapshot("Fresh").conversation().get(0).text()).isEqualTo("Go on");
        }
    }
}
