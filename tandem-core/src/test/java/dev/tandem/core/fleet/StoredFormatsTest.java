package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Samples that later releases must go on reading. Version 1 is a whole folder, written just before a reboot. */
class StoredFormatsTest {
    @TempDir
    Path scratch;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The sample holds POSIX paths")
    void aVersionTwoRecordHasItsWorktreeAndIsWrittenAsItWas() throws Exception {
        Path sample = Path.of(getClass().getResource("/fleet-v2/agents/k3x9pq").toURI());
        AgentRecord record = AgentRecord.read(sample);
        record.write(scratch);

        assertThat(record.worktree().orElseThrow())
                .returns(Path.of("/sample/project"), Worktree::source)
                .hasToString("/sample/fleet/worktrees/k3x9pq, on the branch tandem/k3x9pq");
        assertThat(scratch.resolve(AgentRecord.FILE)).hasSameBinaryContentAs(sample.resolve(AgentRecord.FILE));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
    void aVersionOneFolderIsTakenUp() throws Exception {
        Path sample = Path.of(getClass().getResource("/fleet-v1").toURI());
        Path work = Files.createDirectory(scratch.resolve("project")).toRealPath();
        Files.writeString(
                        scratch.resolve("program"),
                        "#!/bin/sh\nwhile read -r line; do echo \"text $1: $line\"; echo done; done\n")
                .toFile()
                .setExecutable(true);
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = scratch.resolve("fleet").resolve(sample.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(
                        copy,
                        Files.readString(file)
                                .replace("/sample", work.getParent().toString()));
            }
        }
        FleetRecords records = FleetRecords.in(scratch.resolve("fleet"));
        AgentStatus stored = records.agents().get(0);
        assertThat(stored).hasToString(stored.id() + " (Ada): working, context 25% (50 of 200)");
        assertThat(stored.spec().permissions()).isEqualTo(Permissions.EDIT);
        assertThat(stored.pendingApprovals()).hasSize(1);

        try (Fleet fleet =
                Fleet.builder(scratch.resolve("fleet")).driver(LineDriver.CHAT).open()) {
            CliAgent agent = fleet.agents().get(0);
            try {
                assertThat(agent.send("Fourth").await(Duration.ofMinutes(1))).isPresent();
                List<AgentEvent> events =
                        agent.events().stream(stored.lastSequence()).toList();

                assertThat(events)
                        .filteredOn(AgentEvent.Text.class::isInstance)
                        .extracting(event -> ((AgentEvent.Text) event).text().replaceFirst("Your process.*  ", "... "))
                        .containsExactly("Unread", "s1: ... Second", "s1: Third", "s1: Fourth");
                assertThat(agent.snapshot("Now").deletedFiles()).containsExactly("made.txt");
                Snapshot old = fleet.snapshots().list().get(0);
                assertThat(old.conversation()).extracting(Message::text).containsExactly("First", "", "", "Made");
                assertThat(old.restore().restored()).containsExactly("made.txt");
                assertThat(work.resolve("made.txt")).hasContent("made");
            } finally {
                agent.stop();
            }
        }
    }
}
