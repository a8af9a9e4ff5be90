package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs the {@code git} executable in a folder. The repository may be a stranger's, so every setting by which its config
 * could start a program is turned off.
 */
public final class Git {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
    private static final Duration HELPER_GRACE = Duration.ofSeconds(10);
    private static final int MAX_OUTPUT_BYTES = 256 << 20;
    private static final int MAX_COMPLAINT_BYTES = 2000;

    private static final Map<String, String> SAFE_CONFIG = Map.of(
            "core.fsmonitor", "false",
            "core.hooksPath", "/dev/null",
            "core.untrackedCache", "false",
            "core.quotePath", "false",
            "log.showSignature", "false",
            "i18n.logOutputEncoding", "UTF-8");

    /** The user's own choices. Other GIT_ variables, such as those that a hook inherits, point at other repositories. */
    private static final Set<String> KEPT_VARIABLES = Set.of(
            "GIT_CONFIG_GLOBAL",
            "GIT_CONFIG_SYSTEM",
            "GIT_CONFIG_NOSYSTEM",
            "GIT_CEILING_DIRECTORIES",
            "GIT_EXEC_PATH");

    private final Path folder;
    private final Map<String, String> config;

    public Git(Path folder) {
        this(folder, SAFE_CONFIG);
    }

    private Git(Path folder, Map<String, String> config) {
        this.folder = folder;
        this.config = config;
    }

    /** A git for commands that read the work tree's content, which would otherwise pass through filter programs. */
    public Git withoutFilters() {
        Map<String, String> unfiltered = new LinkedHashMap<>(config);
        for (String key : fields(
                run("config", "-z", "--name-only", "--get-regexp", "^filter\\.").orElse(new byte[0]))) {
            unfiltered.put(key, key.endsWith(".required") ? "false" : "");
        }
        return new Git(folder, unfiltered);
    }

    /**
     * What the command prints; empty if git is missing, refuses, fails or takes too long.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public Optional<byte[]> run(String... arguments) {
        return run(new byte[0], List.of(arguments));
    }

    /** Like {@link #run(String...)}, with standard input. */
    public Optional<byte[]> run(byte[] input, List<String> arguments) {
        try {
            return Optional.of(execute(input, command(arguments).redirectError(ProcessBuilder.Redirect.DISCARD)));
        } catch (IOException | InvalidPathException | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    /** Like {@link #run(String...)}, but a failure is an exception with git's own words. */
    public byte[] require(String... arguments) throws IOException {
        return execute(new byte[0], command(List.of(arguments)));
    }

    private static byte[] execute(byte[] input, ProcessBuilder command) throws IOException {
        Process process = command.start();
        List<Thread> helpers = new ArrayList<>();
        try {
            // Pipes ignore interrupts, so other threads do the blocking.
            FutureTask<byte[]> writing = inBackground(helpers, () -> {
                try (OutputStream stdin = process.getOutputStream()) {
                    stdin.write(input);
                    return input;
                }
            });
            FutureTask<byte[]> reading = inBackground(helpers, () -> {
                try (InputStream stdout = process.getInputStream()) {
                    return stdout.readNBytes(MAX_OUTPUT_BYTES);
                }
            });
            Optional<FutureTask<byte[]>> complaint = command.redirectError().equals(ProcessBuilder.Redirect.PIPE)
                    ? Optional.of(inBackground(helpers, () -> head(process.getErrorStream())))
                    : Optional.empty();
            byte[] output = reading.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
            writing.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
            boolean succeeded = output.length < MAX_OUTPUT_BYTES
                    && process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    && process.exitValue() == 0;
            if (succeeded) {
                return output;
            }
            byte[] words =
                    complaint.isEmpty() ? new byte[0] : complaint.get().get(HELPER_GRACE.toSeconds(), TimeUnit.SECONDS);
            throw new IOException("git failed. " + new String(words, UTF_8).strip());
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("git did not finish: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for git");
        } finally {
            process.destroyForcibly();
            helpers.forEach(Git::awaitEnd);
        }
    }

    /** Reads to the end, or git would wait for room in the pipe. */
    private static byte[] head(InputStream stream) throws IOException {
        try (stream) {
            byte[] head = stream.readNBytes(MAX_COMPLAINT_BYTES);
            stream.transferTo(OutputStream.nullOutputStream());
            return head;
        }
    }

    /** A helper ends when its pipe closes, unless git has left a child that holds it open. */
    private static void awaitEnd(Thread helper) {
        long deadline = System.nanoTime() + HELPER_GRACE.toNanos();
        boolean interrupted = false;
        while (helper.isAlive() && deadline - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(helper, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Splits the output of a command that was given {@code -z}. */
    public static List<String> fields(byte[] output) {
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < output.length; i++) {
            if (output[i] == 0) {
                fields.add(new String(output, start, i - start, UTF_8));
                start = i + 1;
            }
        }
        return fields;
    }

    private ProcessBuilder command(List<String> arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of("--no-pager", "--no-optional-locks"));
        line.addAll(arguments);
        Programs programs = Programs.installed();
        ProcessBuilder builder =
                new ProcessBuilder(programs.commandLine(programs.require("git"), line)).directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("GIT_") && !KEPT_VARIABLES.contains(name));
        // A partial clone fetches missing objects on demand, through a transport that its config names.
        environment.put("GIT_ALLOW_PROTOCOL", "");
        environment.put("GIT_NO_LAZY_FETCH", "1");
        environment.put("GIT_TERMINAL_PROMPT", "0");
        List<String> settings = new ArrayList<>();
        config.forEach((key, value) -> settings.add(quoted(key) + "=" + quoted(value)));
        // Unlike -c, this form allows a key that holds "=". A git too old to read it fails, rather than ignoring it.
        environment.put("GIT_CONFIG_PARAMETERS", String.join(" ", settings));
        return builder;
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static FutureTask<byte[]> inBackground(List<Thread> helpers, Callable<byte[]> work) {
        FutureTask<byte[]> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "tandem-git");
        thread.setDaemon(true);
        thread.start();
        helpers.add(thread);
        return task;
    }
}
