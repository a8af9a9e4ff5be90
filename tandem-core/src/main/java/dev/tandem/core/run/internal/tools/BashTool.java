package dev.tandem.core.run.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Programs;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.internal.RecordTool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** {@code bash}: runs a command, and leaves none of its processes behind. Only its launcher can confine it. */
public final class BashTool {
    /**
     * Reads the command from standard input, since the JDK garbles arguments in some locales, and runs it as a process
     * group. The group is killed when the command ends, and when standard input closes, which it does on cancellation
     * and also if this JVM dies. That reaches background jobs whose parents have gone, which no walk of the tree finds.
     * The watcher has a group of its own, or Ctrl-C at the host's terminal would kill it first.
     */
    private static final String SUPERVISOR = """
            exec 2>/dev/null 3<&0
            IFS= read -r -d '' command || exit 125
            set -m
            "$BASH" -c "$command" bash </dev/null 2>&1 3<&- &
            group=$!
            { read -r _ <&3; kill -KILL -- "-$group"; } >/dev/null &
            watcher=$!
            set +m
            wait "$group"
            status=$?
            kill -KILL -- "-$group" "$watcher"
            exit "$status"
            """;

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(^|_)(KEY|APIKEY|TOKEN|SECRETS?|CREDENTIALS?|PASS|PASSPHRASE)(_|$)|PASSWORD|PASSWD|_CUSTOM_HEADERS$",
            Pattern.CASE_INSENSITIVE);
    private static final int DEFAULT_SECONDS = 120;
    private static final int MAX_COMMAND_BYTES = 100_000;
    private static final int MAX_CAPTURED_CHARS = 4_000_000;
    private static final long GRACE_SECONDS = 2;

    /** A character takes up to four bytes, so the run's own bound on output falls inside what is captured. */
    private static final int BYTES_PER_CHAR = 4;

    record Arguments(
            String command, @Description("Default 120") Optional<Integer> timeout_seconds) {}

    private final Workspace workspace;
    private final Authority authority;
    private final CommandLauncher launcher;
    private final Map<String, String> variables;
    private final UnaryOperator<String> redact;
    private final int maxChars;
    private final Executor threads;

    /** {@code variables} are added to this process's own, of which the secret ones are left out. */
    public BashTool(
            Workspace workspace,
            Authority authority,
            CommandLauncher launcher,
            Map<String, String> variables,
            UnaryOperator<String> redact,
            int maxChars,
            Executor threads) {
        this.workspace = workspace;
        this.authority = authority;
        this.launcher = launcher;
        this.variables = variables;
        this.redact = redact;
        this.maxChars = maxChars;
        this.threads = threads;
    }

    public Tool tool() {
        return RecordTool.of(
                "bash",
                ("Runs a command in a fresh shell at the workspace's root, with no input. Background jobs end with it. "
                                + launcher.description())
                        .strip(),
                Arguments.class,
                (arguments, call) -> run(arguments));
    }

    private ToolResult run(Arguments arguments) throws IOException, InterruptedException {
        byte[] command = (arguments.command() + "\0").getBytes(UTF_8);
        int seconds = arguments.timeout_seconds().orElse(DEFAULT_SECONDS);
        if (command.length - 1 > MAX_COMMAND_BYTES || arguments.command().indexOf(0) >= 0 || seconds < 1) {
            throw new IllegalArgumentException("A command has at most %d bytes and no NUL, and its timeout is positive"
                    .formatted(MAX_COMMAND_BYTES));
        }
        ProcessBuilder builder = new ProcessBuilder(
                        new ArrayList<>(Programs.installed().bash(SUPERVISOR)))
                .directory(workspace.root().toFile())
                .redirectErrorStream(true);
        builder.environment().entrySet().removeIf(variable -> isSecret(variable.getKey(), variable.getValue()));
        builder.environment().putAll(variables);
        try (PreparedCommand prepared = new PreparedCommand(builder, workspace, authority)) {
            return supervise(launcher.start(prepared), command, seconds);
        }
    }

    private ToolResult supervise(Process process, byte[] command, int seconds) throws InterruptedException {
        OutputCapture output = new OutputCapture(Math.min(maxChars, MAX_CAPTURED_CHARS) * BYTES_PER_CHAR);
        CountDownLatch drained = new CountDownLatch(1);
        boolean ended;
        try {
            threads.execute(() -> {
                output.readAll(process.getInputStream());
                drained.countDown();
            });
            send(command, process);
            ended = process.waitFor(seconds, TimeUnit.SECONDS);
        } finally {
            kill(process);
        }
        // A daemon that left the group may hold the pipe open for ever.
        boolean whole = drained.await(GRACE_SECONDS, TimeUnit.SECONDS);
        String text = output.text() + (whole ? "" : "\n[A process that the command left behind is still writing.]");
        if (!ended) {
            return ToolResult.error(text + "\n[Killed after %d s.]".formatted(seconds));
        }
        int status = process.exitValue();
        ToolResult result = status == 0
                ? ToolResult.of(text.isEmpty() ? "(no output)" : text)
                : ToolResult.error(text + "\n[Exit code %d.]".formatted(status));
        return result.withMetadata("{\"exit_code\":" + status + "}");
    }

    private static void send(byte[] command, Process process) {
        try {
            process.getOutputStream().write(command);
            process.getOutputStream().flush();
        } catch (IOException e) {
            // The launcher's program has ended without starting the shell. Its output and exit code say why.
        }
    }

    private boolean isSecret(String name, String value) {
        // Git's numbered settings only work as a set, and GIT_CONFIG_KEY_0 names a setting.
        return (SECRET_NAME.matcher(name).find() && !name.startsWith("GIT_CONFIG_KEY_"))
                || !redact.apply(value).equals(value);
    }

    private static void kill(Process process) throws InterruptedException {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> tree = process.descendants().toList();
        try {
            process.getOutputStream().close();
            process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (IOException e) {
            // The supervisor has gone already.
        } finally {
            tree.forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }
}
