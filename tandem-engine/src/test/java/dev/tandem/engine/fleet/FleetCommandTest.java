package dev.tandem.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.engine.Invocation;
import dev.tandem.engine.Main;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each command is a process of its own, with a cleared environment. A script plays Claude Code. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class FleetCommandTest {
    private static final String PROGRAM = """
            #!/bin/sh
            say() { echo "$1" | tr "'" '"'; }
            while read -r line; do
              printf '%s\\n' "$line" >> ../heard
              say "{'type':'system','subtype':'init','session_id':'s1','model':'m'}"
              case $line in
                *'to wait"'*) touch ../waiting; until [ -e ../go ]; do sleep 0.05; done;;
                *'to ask"'*) say "{'type':'control_request','request_id':'r1','request':{'subtype':'can_use_tool','tool_name':'Bash'}}"
                  read -r answer; echo made > made.txt;;
              esac
              say "{'type':'assistant','message':{'content':[{'type':'text','text':'Fine'}],'usage':{'input_tokens':500}}}"
              say "{'type':'result','result':'Fine','modelUsage':{'m':{'contextWindow':2000}}}"
            done
            """;

    @TempDir
    Path scratch;

    private Path work;
    private Path program;

    private record Result(int code, String out, String err) {}

    @BeforeEach
    void writeProgram() throws IOException {
        work = Files.createDirectory(scratch.resolve("work"));
        Path bin = Files.createDirectory(scratch.resolve("bin"));
        for (String tool : List.of("tr", "touch", "sleep")) {
            Files.writeString(bin.resolve(tool), "#!/bin/sh\ncommand -p " + tool + " \"$@\"\n")
                    .toFile()
                    .setExecutable(true);
        }
        program = Files.writeString(bin.resolve("claude"), PROGRAM);
        program.toFile().setExecutable(true);
    }

    @AfterEach
    void deleteAgents() {
        try (Fleet fleet = open()) {
            fleet.agents().forEach(CliAgent::delete);
        }
    }

    private Fleet open() {
        return Fleet.builder(scratch.resolve("state/fleet"))
                .drivers(CliProvider.drivers(Providers.discover()))
                .open();
    }

    private Callable<Result> start(String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "fleet"));
        line.addAll(List.of(arguments));
        Path out = Files.createTempFile(scratch, "out", "");
        Path err = Files.createTempFile(scratch, "err", "");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(work.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", scratch.resolve("bin").toString());
        builder.environment().put("TANDEM_STATE_DIR", scratch.resolve("state").toString());
        Process process = builder.start();
        return () -> {
            try {
                assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
                return new Result(
                        process.exitValue(),
                        Files.readString(out).strip(),
                        Files.readString(err).strip());
            } finally {
                process.destroyForcibly();
            }
        };
    }

    private Result run(String... arguments) throws Exception {
        return start(arguments).call();
    }

    @Test
    void aWorktreesDiffIsPrintedAndItsWorkKept() throws IOException, InterruptedException {
        String commit = "git init -q; git -c user.name=t -c user.email=t@example.com commit -qm 1 --allow-empty";
        assertThat(new ProcessBuilder("sh", "-c", commit)
                        .directory(work.toFile())
                        .start()
                        .waitFor())
                .isZero();
        String state = "--state-dir=" + scratch.resolve("state");
        String id = Invocation.of(
                        new SpawnCommand(),
                        "Ada",
                        "--provider=claude",
                        "--program=" + program,
                        "--cwd=" + work,
                        "--worktree",
                        state)
                .out()
                .strip();
        Files.writeString(scratch.resolve("state/fleet/worktrees/" + id + "/new.txt"), "made\n");

        assertThat(Invocation.of(new DiffCommand(), id, state).out()).endsWith("+++ b/new.txt\n@@ -0,0 +1 @@\n+made\n");
        assertThat(Invocation.of(new StopCommand.Delete(), id, state).err())
                .contains("Its work is kept in", "tandem/" + id);
    }

    @Test
    void anAgentWorksOnFromCommandToCommand() throws Exception {
        String id = run("spawn", "Ada", "--provider", "claude", "--class", "builder")
                .out();

        Result asked = run("send", id, "--", "-x $(id) to ask");
        assertThat(asked.code()).isEqualTo(3);
        assertThat(asked.err()).contains("fleet answer " + id + " r1 allow|deny");
        assertThat(run("answer", id, "r1", "allow"))
                .isEqualTo(new Result(0, "Fine", "[created] made.txt\n[completed]"));

        String snapshot = run("snapshot", id, "--fresh").out();
        Files.delete(work.resolve("made.txt"));
        assertThat(run("restore", snapshot)).isEqualTo(new Result(0, "made.txt", ""));

        Callable<Result> waiting = start("send", id, "Now to wait");
        for (long start = System.nanoTime(); Files.notExists(scratch.resolve("waiting")); Thread.sleep(20)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMinutes(2));
        }
        assertThat(run("stop", id).code())
                .as("while another command is the host")
                .isZero();
        assertThat(waiting.call().err()).endsWith("[interrupted] The host interrupted the turn");
        assertThat(Files.readAllLines(scratch.resolve("heard")).get(1))
                .containsSubsequence("<hand-over>", "made.txt", "-x $(id) to ask", "Now to wait");

        assertThat(run("send", id, "@made.txt").out()).isEqualTo("Fine");
        assertThat(run("logs", id).out()).contains("> @made.txt\nFine\n[completed]");
        try (Fleet server = open()) {
            assertThat(run("list").out())
                    .containsPattern(id + " +Ada +claude +builder +idle +0 +25% \\(500 of 2,000\\)");
        }
    }

    @Test
    void aMissingProgramIsNamedWithWhereItWasLookedFor() throws Exception {

        assertThat(run("spawn", "Ada", "--provider", "codex"))
                .isEqualTo(new Result(1, "", "Error: The program 'codex' is in none of " + program.getParent()));
    }
}
