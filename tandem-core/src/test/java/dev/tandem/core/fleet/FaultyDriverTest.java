package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A driver from another jar may throw anywhere. Its message still gets an outcome, which names the cause. */
class FaultyDriverTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"run, true", "arguments, false", "arguments, true", "prompt, false"})
    void failsTheTurnByName(String method, boolean linkage) throws InterruptedException {
        try (Fleet fleet = Fleet.builder(scratch.resolve("fleet"))
                .driver(new Faulty(method, linkage))
                .program("faulty", Simulation.ANY_PROGRAM)
                .open()) {
            CliAgent agent = fleet.spawn(AgentSpec.of("Ada", "faulty", scratch));

            AgentEvent.TurnEnded end =
                    agent.send("Go").await(Duration.ofMinutes(1)).orElseThrow();

            assertThat(end.outcome()).isEqualTo(TurnOutcome.FAILED);
            assertThat(end.cause().orElseThrow()).contains("The faulty driver", "broken " + method);
        }
    }

    private record Faulty(String method, boolean linkage) implements CliDriver, CliRun {
        private <T> T unless(String called, T answer) {
            if (called.equals(method) && linkage) {
                throw new NoSuchMethodError("broken " + method);
            } else if (called.equals(method)) {
                throw new IllegalStateException("broken " + method);
            }
            return answer;
        }

        @Override
        public String id() {
            return "faulty";
        }

        @Override
        public Optional<CliRun> probe(CliRequest request) {
            throw new IllegalStateException("broken probe");
        }

        @Override
        public CliRun run(CliRequest request) {
            return unless("run", this);
        }

        @Override
        public List<String> arguments() {
            return unless("arguments", List.of("-version"));
        }

        @Override
        public String prompt(String text) {
            return unless("prompt", text);
        }

        @Override
        public void read(String line, CliOutput out) {}
    }
}
