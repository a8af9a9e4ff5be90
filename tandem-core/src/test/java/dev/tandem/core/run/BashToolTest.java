package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.tool.ToolResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class BashToolTest {
    @TempDir
    Path root;

    private ToolResult bash(Object... arguments) throws InterruptedException {
        try (Tandem tandem = Direct.in(root).build()) {
            return tandem.execute("bash", json(arguments));
        }
    }

    @Test
    void givesBothStreamsAndTheExitCode() throws Exception {
        ToolResult result = bash("command", "cat; echo 'é😀'; basename \"$PWD\" >&2\nexit 3");
        assertThat(result.output()).isEqualTo("é😀\n" + root.getFileName() + "\n\n[Exit code 3.]");
        assertThat(result.isError()).isTrue();
        assertThat(result.metadataJson()).isEqualTo("{\"exit_code\":3}");
    }

    @Test
    void keepsBothEndsOfAFlood() throws Exception {
        assertThat(bash("command", "echo first; yes | head -c 20000000; echo last")
                        .output())
                .startsWith("first")
                .endsWith("last\n")
                .hasSizeLessThan(500_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "sleep 600"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Its bash numbers processes in its own way")
    void leavesNoProcessBehindEvenIfItsParentHasGone(String rest) throws Exception {
        ToolResult result = bash("command", "(sleep 600 & echo $!); " + rest, "timeout_seconds", 2);
        assertThat(result.output().contains("Killed after 2 s")).isEqualTo(!rest.equals("true"));
        String pid = result.output().lines().findFirst().orElseThrow();
        // Where nothing reaps orphans, a killed one stays as a zombie, which has no command.
        while (ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent()) {
            Thread.sleep(20);
        }
    }

    /** A terminal signals the host's whole process group, which the supervisor is in. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void theWatcherIsOutOfReachOfCtrlC() throws Exception {
        String script = """
                group() { cut -d' ' -f5 "/proc/$1/stat"; }
                until [ "$(grep -ls "^PPid:.$PPID$" /proc/[0-9]*/status | wc -l)" = 2 ]; do sleep 0.05; done
                for status in $(grep -ls "^PPid:.$PPID$" /proc/[0-9]*/status); do
                    [ "$(group "$(basename "$(dirname "$status")")")" = "$(group $PPID)" ] || echo apart
                done
                """;
        assertThat(bash("command", script).output()).isEqualTo("apart\napart\n");
    }

    @Test
    void theLargestLimitOnOutputIsNoLimit() throws Exception {
        try (Tandem tandem = Direct.in(root)
                .limits(Limits.standard().withToolOutputChars(Integer.MAX_VALUE))
                .build()) {
            assertThat(tandem.execute("bash", json("command", "yes | head -c 300000"))
                            .output())
                    .isEqualTo("y\n".repeat(150_000));
        }
    }
}
