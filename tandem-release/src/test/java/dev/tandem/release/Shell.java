package dev.tandem.release;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.OS;

/** A running Bash script, which stops at the first command that fails. */
public final class Shell implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final String script;
    private final Path out;
    private final Path err;
    private final Process process;

    Shell(String script, Path directory, Map<String, String> environment, Path logs) throws IOException {
        assumeFalse(OS.WINDOWS.isCurrentOs(), "The manual's scripts are for a POSIX shell");
        this.script = script;
        out = logs.resolve("out");
        err = logs.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
    }

    public String awaitSuccess() throws IOException, InterruptedException {
        boolean ended = process.waitFor(PATIENCE.toSeconds(), SECONDS);
        assertThat(ended && process.exitValue() == 0)
                .withFailMessage("This failed:%n%s%n%s", script, output())
                .isTrue();
        return Files.readString(out);
    }

    /** Waits until the script's {@code tandem-engine serve} is ready, and gives its host and port. */
    public String awaitServer() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            Matcher ready = Pattern.compile("Inspector: http://([^/]+)/.*\n").matcher(output());
            if (ready.find()) {
                return ready.group(1);
            }
            assertThat(process.isAlive() && Instant.now().isBefore(deadline))
                    .withFailMessage("No server came of:%n%s%n%s", script, output())
                    .isTrue();
            Thread.sleep(50);
        }
    }

    /** Standard output, then standard error. */
    public String output() throws IOException {
        return Files.readString(out) + Files.readString(err);
    }

    @Override
    public void close() {
        List<ProcessHandle> started = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        started.forEach(ProcessHandle::destroyForcibly);
    }
}
