package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes, played by shell scripts. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class ProcessesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String AWAIT_GO = "until [ -e go ]; do sleep 0.02; done";

    @TempDir
    Path scratch;

    private Path work;
    private Fleet.Builder builder;
    private Fleet fleet;
    private CliAgent agent;

    private void spawn(LineDriver driver, boolean outliveHost, String script) throws IOException {
        work = Files.createDirectory(scratch.resolve("work")).toRealPath();
        Path program = Files.writeString(scratch.resolve("program"), "#!/bin/sh\n" + script + "\n");
        program.toFile().setExecutable(true);
        builder = Fleet.builder(scratch.resolve("fleet"))
                .driver(driver)
                .program(driver.id(), program)
                .environment(Map.of("PATH", "/usr/bin:/bin"))
                .watchdog(Watchdog.standard().withBackOff(Duration.ofMillis(1)))
                .outliveHost(outliveHost);
        fleet = builder.open();
        agent = fleet.spawn(AgentSpec.of("Ada", driver.id(), work));
    }

    private void reopen() {
        fleet = builder.open();
        agent = fleet.agent(agent.id());
    }

    @AfterEach
    void stop() {
        fleet.agents().forEach(CliAgent::delete);
        fleet.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPromptArrivesAsText(boolean fifo) throws Exception {
        spawn(LineDriver.CHAT, fifo, "head -n 1 > heard; echo done; cat");
        String prompt = "--help $(touch x) `touch y`; 'é' \"$HOME\" \\n %s " + "z".repeat(300_000);

        assertThat(agent.send(prompt).await(PATIENCE)).isPresent();

        assertThat(Files.readString(work.resolve("heard"))).isEqualTo(prompt + "\n");
        assertThat(Folders.list(work)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatTheFleetStoresIsTheOwnersAloneAndTheProgramsFilesAreNot(boolean outliveHost) throws Exception {
        spawn(LineDriver.CHAT, outliveHost, "read -r message; echo new > made.txt; echo done; read -r message");
        assertThat(agent.send("Go").await(PATIENCE)).isPresent();
        agent.snapshot("Made");

        try (Stream<Path> stored = Files.walk(scratch.resolve("fleet"))) {
            assertThat(stored)
                    .anyMatch(path -> path.endsWith("stdout"))
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .as("%s", path)
                            .endsWith("------"));
        }
        assertThat(Files.getPosixFilePermissions(work.resolve("made.txt")))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(work.resolve("usual.txt"))));
    }

    @Test
    void outputWrittenWithoutAHostIsReadOnce() throws Exception {
        spawn(LineDriver.CHAT, true, """
                while read -r line; do
                  echo "text $line"; printf 'text half'; %s; echo ' a line'; echo done; touch finished
                done""".formatted(AWAIT_GO));
        agent.send("One");
        until(() -> !texts().isEmpty());
        OptionalLong pid = agent.status().pid();
        fleet.close();
        Files.createFile(work.resolve("go"));
        until(() -> Files.exists(work.resolve("finished")));

        reopen();
        assertThat(agent.send("Two").await(PATIENCE)).isPresent();

        assertThat(texts()).containsExactly("One", "half a line", "Two", "half a line");
        assertThat(agent.status().pid()).isEqualTo(pid);
    }

    @Test
    void anExitWithoutAHostIsKnownByItsCode() throws Exception {
        spawn(LineDriver.ONCE, true, "echo $$ > pid; " + AWAIT_GO + "; printf '\\033[31mBad flag\\033[0m' >&2; exit 2");
        agent.send("One");
        pid("pid");
        ProcessHandle wrapper =
                ProcessHandle.of(agent.status().pid().orElseThrow()).orElseThrow();
        fleet.close();
        Files.createFile(work.resolve("go"));
        until(() -> !runs(wrapper));

        reopen();
        until(() -> agent.status().needsRestart());
        assertThat(agent.status().error()).contains("once exited with code 2\nBad flag");
    }

    @Test
    void withPipesTheNextHostResumes() throws Exception {
        spawn(LineDriver.CHAT, false, """
                read -r line; echo session s1; echo $$ > pid; echo "text resumed '$1'"; [ -n "$1" ] && echo done; cat""");
        agent.send("One");
        until(() -> !texts().isEmpty());
        ProcessHandle first = pid("pid");
        fleet.close();
        assertThat(runs(first)).isFalse();

        reopen();
        until(() -> texts().size() == 2 && agent.status().state() == AgentState.IDLE);
        assertThat(texts()).containsExactly("resumed ''", "resumed 's1'");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs setsid and /proc")
    void anOrphanBornWithoutAHostIsFoundAndEnded() throws Exception {
        spawn(LineDriver.ONCE, true, """
                [ -e go ] && { echo done; exit; }
                echo $$ > pid; %s
                env -i setsid sh -c 'trap "" TERM; echo $$ > orphan; exec sleep 300' &
                kill -9 $PPID $$""".formatted(AWAIT_GO));
        agent.send("One");
        pid("pid");
        fleet.close();
        Files.createFile(work.resolve("go"));
        ProcessHandle orphan = pid("orphan");

        reopen();
        until(() -> agent.status().state() == AgentState.IDLE);
        assertThat(runs(orphan)).isFalse();
    }

    @Test
    void aReusedProcessIdIsNotTakenForItsOwn() throws Exception {
        spawn(LineDriver.ONCE, true, "[ -e pid ] && { echo done; exit; }; echo $$ > pid; exec sleep 300");
        agent.send("One");
        pid("pid");
        long wrapper = agent.status().pid().orElseThrow();
        fleet.close();
        Process stranger = new ProcessBuilder("sleep", "300").start();
        try {
            // The record now names the stranger's id, with a start that is not the stranger's.
            Path tree = Folders.list(scratch.resolve("fleet/agents/" + agent.id() + "/process"))
                    .get(0)
                    .resolve("tree");
            Files.writeString(
                    tree, Files.readString(tree).replaceFirst("(?m)^" + wrapper + " \\d+$", stranger.pid() + " 1"));

            reopen();
            until(() -> agent.status().state() == AgentState.IDLE);

            assertThat(stranger.isAlive()).isTrue();
            assertThat(agent.events().stream(0)).anyMatch(AgentEvent.Restarting.class::isInstance);
        } finally {
            stranger.destroyForcibly();
        }
    }

    @Test
    void aLineOf64MegabytesIsReadAndALongerOneIsReported() throws Exception {
        spawn(LineDriver.ONCE, true, """
                fill() { printf 'text '; head -c "$1" /dev/zero | tr '\\0' x; echo; }
                fill %d; fill %d; printf 'text caf\\351\\r\\ndone'""".formatted((64 << 20) - 5, (64 << 20) - 4));

        assertThat(agent.send("One").await(PATIENCE).orElseThrow().answer()).isEqualTo("caf\uFFFD");
        assertThat(texts().get(0)).startsWith("xxx").contains("[66108859 characters left out]");
        assertThat(agent.events().stream(0)
                        .filter(AgentEvent.Warning.class::isInstance)
                        .map(AgentEvent::toJson))
                .singleElement()
                .asString()
                .contains("Skipped a line of 67108865 bytes");
    }

    @Test
    void aBlockedOrFailingListenerHoldsUpNothingAndMissesNothing() throws Exception {
        spawn(LineDriver.ONCE, true, "seq -f 'delta %g' 20000; echo done");
        CompletableFuture<Void> release = new CompletableFuture<>();
        List<Long> seen = Collections.synchronizedList(new ArrayList<>());
        try (EventLog.Subscription slow = agent.events().subscribe(0, event -> {
            release.join();
            seen.add(event.sequence());
            if (event.sequence() == 1) {
                throw new IllegalStateException("A listener's own fault");
            }
        })) {
            assertThat(agent.send("One").await(PATIENCE)).isPresent();
            long last = agent.events().lastSequence();
            release.complete(null);
            until(() -> seen.size() == last);
            assertThat(seen)
                    .isEqualTo(LongStream.rangeClosed(1, last).boxed().toList())
                    .hasSizeGreaterThan(20_000);
        }
    }

    @Test
    void aProgramOrDirectoryThatGoesMissingIsNamed() throws Exception {
        spawn(LineDriver.ONCE, true, "echo done");
        Files.delete(scratch.resolve("program"));
        assertThat(agent.send("One").await(PATIENCE).orElseThrow().cause().orElseThrow())
                .contains(scratch.resolve("program").toString());

        agent.restart();
        Files.delete(work);
        assertThat(agent.send("Two").await(PATIENCE).orElseThrow().cause().orElseThrow())
                .contains(work.toString());
        assertThat(agent.events().stream(0)).noneMatch(AgentEvent.Restarting.class::isInstance);
    }

    private List<String> texts() {
        return agent.events().stream(0)
                .filter(AgentEvent.Text.class::isInstance)
                .map(event -> ((AgentEvent.Text) event).text())
                .toList();
    }

    private ProcessHandle pid(String file) throws Exception {
        until(() -> work.resolve(file).toFile().length() > 0);
        return ProcessHandle.of(
                        Long.parseLong(Files.readString(work.resolve(file)).strip()))
                .orElseThrow();
    }

    /** A zombie is alive to the JDK, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static void until(BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(PATIENCE);
            Thread.sleep(5);
        }
    }
}
