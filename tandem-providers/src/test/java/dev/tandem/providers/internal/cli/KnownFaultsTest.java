package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentEvent.TurnEnded;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.fleet.Watchdog;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that hosts of these programs are known for. The drivers and processes are real; scripts play the programs. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class KnownFaultsTest {
    private static final String CLAUDE_ANSWERS = say(ClaudeRunTest.INIT, ClaudeRunTest.result("'result':'Fine'"));
    private static final String CODEX_ANSWERS =
            say(CodexRunTest.STARTED, CodexRunTest.message("Fine"), CodexRunTest.COMPLETED);
    private static final String OPENCODE_ANSWERS =
            say(OpenCodeRunTest.START, OpenCodeRunTest.text("Fine"), OpenCodeRunTest.finish("stop", 20));

    @TempDir
    Path scratch;

    private Watchdog watchdog = Watchdog.standard().withBackOff(Duration.ofMillis(1));
    private UnaryOperator<AgentSpec> options = spec -> spec;
    private Path work;
    private Fleet fleet;
    private CliAgent agent;

    static String say(String... lines) {
        return Stream.of(lines)
                .map(line -> "echo '" + Reports.json(line) + "'\n")
                .collect(Collectors.joining());
    }

    /** Runs one turn. The script finds its arguments at the end of ../launches, and $n counts them. */
    private TurnEnded turn(String provider, String script) throws Exception {
        work = Files.createDirectory(scratch.resolve("work")).toRealPath();
        Path program = Files.writeString(
                scratch.resolve("program"),
                "#!/bin/sh\necho \"$*\" >> ../launches; n=$(wc -l < ../launches)\n" + script);
        program.toFile().setExecutable(true);
        fleet = Fleet.builder(scratch.resolve("fleet"))
                .drivers(CliProvider.drivers(Providers.discover()))
                .program(provider, program)
                .environment(Map.of("PATH", "/usr/bin:/bin", "HOME", scratch.toString(), "PWD", scratch.toString()))
                .watchdog(watchdog)
                .open();
        agent = fleet.spawn(options.apply(AgentSpec.of("Ada", provider, work)));
        return send();
    }

    private TurnEnded send() throws InterruptedException {
        return agent.send("Work").await(Duration.ofMinutes(1)).orElseThrow();
    }

    private static void assertFine(TurnEnded end) {
        assertThat(end.outcome() + " " + end.answer()).as(end.toJson()).isEqualTo("COMPLETED Fine");
    }

    private List<String> launches() throws IOException {
        return Files.readAllLines(scratch.resolve("launches"));
    }

    private List<String> events(String type) {
        return agent.events().stream(0)
                .filter(event -> event.type().equals(type))
                .map(AgentEvent::toJson)
                .toList();
    }

    @AfterEach
    void stop() {
        agent.delete();
        fleet.close();
    }

    @Test
    void aOneTurnProgramSeesTheEndOfItsInput() throws Exception {
        assertFine(turn("codex", "cat > heard\n" + CODEX_ANSWERS));
        assertThat(work.resolve("heard")).hasContent("Work");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "opencode"})
    void anAnswerIsKeptWhenTheProcessStays(String provider) throws Exception {
        watchdog = watchdog.withExitGrace(provider.equals("claude") ? Duration.ofDays(1) : Duration.ofMillis(100));
        String answers = Map.of("claude", CLAUDE_ANSWERS, "codex", CODEX_ANSWERS, "opencode", OPENCODE_ANSWERS)
                .get(provider);

        assertFine(turn(provider, answers + "sleep 300"));
        assertThat(agent.status().pid().isPresent()).isEqualTo(provider.equals("claude"));
        assertThat(launches()).hasSize(1);
    }

    @Test
    void aResultThatNeverArrivesEndsInErrorWithinABudget() throws Exception {
        watchdog = watchdog.withSilenceLimit(Duration.ofMillis(200));
        TurnEnded end = turn("claude", say(ClaudeRunTest.INIT) + "sleep 300");

        assertThat(end.outcome()).isEqualTo(TurnOutcome.FAILED);
        assertThat(end.cause().orElseThrow()).startsWith("Gave up after 3 restarts: claude made no progress");
        assertThat(agent.status().pid()).isEmpty();
    }

    @Test
    void aHugeLineIsRead() throws Exception {
        String[] around = Reports.json(CodexRunTest.message("@")).split("@", 2);
        assertFine(turn(
                "codex",
                "printf '%s'; head -c 30000000 /dev/zero | tr '\\0' x; echo '%s'\n".formatted(around[0], around[1])
                        + CODEX_ANSWERS));
        assertThat(events("text").get(0)).contains("[29000000 characters left out]");
    }

    @Test
    void noPipeFills() throws Exception {
        assertFine(turn(
                "claude",
                "yes | head -c 5000000 >&2; yes '{\"type\":\"keep_alive\"}' | head -n 20000\n" + CLAUDE_ANSWERS
                        + "cat >/dev/null"));
    }

    @Test
    void aDeadSessionIsReportedAndLeftOnce() throws Exception {
        options = spec -> spec.withSession("gone");
        assertFine(turn(
                "claude",
                "case $* in *gone*)\n" + say(ClaudeRunTest.NO_SESSION) + "exit 1;; esac\n" + CLAUDE_ANSWERS
                        + "cat >/dev/null"));

        assertThat(events("session_lost")).singleElement().asString().contains("gone");
        assertThat(agent.status().sessionId()).contains("s1");
        assertThat(launches()).hasSize(2).last().asString().doesNotContain("--resume");
    }

    @Test
    void aProgramThatCanKeepNoSessionIsNotTriedForEver() throws Exception {
        options = spec -> spec.withSession("gone");
        assertThat(turn("claude", say(ClaudeRunTest.NO_SESSION) + "exit 1").cause())
                .contains("claude cannot keep a session");
        assertThat(launches()).hasSize(2);
    }

    @Test
    void aSessionIsContinuedWithResumeAndARefusedOptionIsNotRetried() throws Exception {
        assertFine(turn(
                "claude",
                "[ $n = 2 ] && { echo 'unknown option' >&2; exit 1; }\n" + CLAUDE_ANSWERS + "cat >/dev/null"));
        agent.stop();

        assertThat(send().cause()).contains("claude exited with code 1\nunknown option");
        assertThat(launches())
                .hasSize(2)
                .noneMatch(line -> line.contains("--session-id"))
                .last()
                .asString()
                .endsWith("--resume s1");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs setsid and /proc")
    void theOrphanBehindALauncherIsGoneBeforeTheResume() throws Exception {
        assertFine(
                turn("codex", """
                if [ $n = 1 ]; then
                  %s
                  setsid sh -c 'echo $$ > native; exec sleep 300' &
                  until [ -s native ]; do sleep 0.01; done; kill -9 $$
                fi
                [ -e "/proc/$(cat native)/exe" ] && { echo 'the orphan lives' >&2; exit 1; }
                """.formatted(say(CodexRunTest.STARTED, CodexRunTest.message("Half"))) + CODEX_ANSWERS));
        assertThat(launches()).hasSize(2).last().asString().endsWith("resume s1 -");
    }

    @Test
    void aTurnsTotalIsNotTakenForItsContext() throws Exception {
        assertFine(turn("codex", CODEX_ANSWERS));
        assertThat(agent.status().context()).hasToString("unknown");

        Path day = Files.createDirectories(scratch.resolve(".codex/sessions/2031/01/02"));
        Files.writeString(day.resolve("rollout-1-s1.jsonl"), CodexRunTest.tokenCount(5000, 900_000));
        assertFine(send());
        assertThat(agent.status().context()).hasToString("10% (5,000 of 50,000)");
    }

    @Test
    void aRetryNoticeIsNotFatal() throws Exception {
        assertFine(turn("codex", say("{'type':'error','message':'Reconnecting'}") + CODEX_ANSWERS));
        assertThat(events("warning")).singleElement().asString().contains("Reconnecting");
    }

    @Test
    void theAgentWorksInItsOwnDirectory() throws Exception {
        assertFine(turn("opencode", "tr '\\0' '\\n' < /proc/$$/environ > variables\n" + OPENCODE_ANSWERS));
        assertThat(Files.readAllLines(work.resolve("variables"))).contains("PWD=" + work);
        assertThat(launches().get(0)).contains("--dir " + work);
    }

    @Test
    void anExitWithZeroAndNoAnswerIsNoSuccess() throws Exception {
        TurnEnded end = turn(
                "opencode",
                say(OpenCodeRunTest.START, OpenCodeRunTest.REFUSED, OpenCodeRunTest.finish("tool-calls", 20)));
        assertThat(end.outcome()).isEqualTo(TurnOutcome.BLOCKED);
    }
}
