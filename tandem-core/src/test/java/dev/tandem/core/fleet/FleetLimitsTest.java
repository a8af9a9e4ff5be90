package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetLimitsTest extends SimulatedTest {
    private String working() {
        String id = sim.spawn(sim.spec("chat"));
        sim.send(id, "Work");
        return id;
    }

    private List<String> warnings(String id) {
        return sim.events(id, AgentEvent.Warning.class).stream()
                .map(AgentEvent::toJson)
                .toList();
    }

    @Test
    void settings() {
        AgentSpec spec = AgentSpec.of("n".repeat(200), "chat", scratch).withInstructions("i".repeat(1_000_000));

        assertThatThrownBy(() -> spec.withInstructions("i".repeat(1_000_001))).hasMessageContaining("the limit is");
        assertThatThrownBy(() -> AgentSpec.of("n".repeat(201), "chat", scratch)).hasMessageContaining("200 characters");
    }

    @Test
    void logSize() {
        Fleet.Builder builder = Fleet.builder(scratch).maxLogBytes(64 << 10).maxLogBytes(1 << 30);

        assertThatThrownBy(() -> builder.maxLogBytes((64 << 10) - 1)).hasMessageContaining("64 KB to 1 GB");
        assertThatThrownBy(() -> builder.maxLogBytes((1 << 30) + 1)).hasMessageContaining("64 KB to 1 GB");
    }

    @Test
    void eventText() {
        String id = working();
        sim.say(id, "text " + "x".repeat(2_000_000), "warn " + "x".repeat(100_000));

        assertThat(sim.events(id, AgentEvent.Text.class).get(0).text()).hasSizeBetween(999_000, 1_000_000 + 100);
        assertThat(warnings(id).get(0)).hasSizeBetween(63_000, 64_000 + 300).contains("left out");
    }

    @Test
    void fileEvents() throws IOException {
        String id = working();
        for (int i = 0; i < 1005; i++) {
            Files.createFile(sim.work.resolve("f" + i));
        }
        sim.say(id, "tool t", "result t", "done");

        assertThat(sim.events(id, AgentEvent.FileChanged.class)).hasSize(1000);
        assertThat(warnings(id)).singleElement().asString().contains("5 more files changed");
    }

    @Test
    void snapshotSize() throws IOException {
        String id = working();
        for (int i = 0; i <= 512 / 32; i++) {
            try (RandomAccessFile file =
                    new RandomAccessFile(sim.work.resolve("f" + i).toFile(), "rw")) {
                file.setLength(32 << 20);
            }
        }
        sim.say(id, "tool t", "result t", "done");

        assertThat(sim.agent(id).snapshot("Large").skippedFiles().values())
                .containsExactly("the snapshot has reached 512 MB");
    }

    @Test
    void handOverSize() {
        CliAgent agent = sim.agent(working());
        Snapshot snapshot = agent.snapshot("Now");

        IntStream.of(500 - 1, 200_000 + 1)
                .forEach(tokens -> assertThatThrownBy(() -> agent.handOver(snapshot, request -> null, tokens))
                        .hasMessageContaining("from 500 to 200000 tokens"));
    }

    @Test
    void delegatedText() {
        String boss = sim.spawn(sim.spec("chat").withClass("boss"));
        String worker = sim.spawn(sim.spec("chat").withBoss(boss));
        String order = "```delegation|{\"agent\": \"" + worker + "\", \"task\": \"%s\"}|```|";
        sim.send(boss, "Build it");

        sim.say(boss, "text " + order.formatted("t".repeat(64_000)) + order.formatted("t".repeat(64_001)), "done");
        sim.say(boss, "text Waiting", "done");
        sim.say(worker, "text " + "a".repeat(50_000), "done");

        assertThat(sim.events(boss, AgentEvent.Delegated.class)).hasSize(1);
        assertThat(sim.heard(boss).get(1)).contains("is over 64000 characters");
        assertThat(sim.heard(boss).get(2)).hasSizeBetween(16_000, 17_000).contains("left out");
    }
}
