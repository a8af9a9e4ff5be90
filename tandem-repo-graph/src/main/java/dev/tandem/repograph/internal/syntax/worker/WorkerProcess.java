package dev.tandem.repograph.internal.syntax.worker;

import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.NativeLibraries;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.TemporaryFolder;
import dev.tandem.repograph.internal.syntax.TreeCodec;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import dev.tandem.repograph.internal.syntax.worker.WorkerBootstrap.Kind;
import dev.tandem.repograph.internal.syntax.worker.WorkerBootstrap.Message;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The host's end of one worker. For one thread at a time. */
final class WorkerProcess implements AutoCloseable {
    /** The worker ended, or was ended, before it answered. The message is the reason to give for the file. */
    static final class DiedException extends Exception {
        DiedException(String reason) {
            super(reason);
        }
    }

    private static final Duration MAX_START_TIME = Duration.ofMinutes(2);

    /** A worker enforces the limit on processor time itself. Silence for this many times the limit means a hang. */
    private static final int HANG_FACTOR = 3;

    private final Process process;
    private final int maxMib;
    private final DataOutputStream toWorker;
    private final DataInputStream fromWorker;
    private final TreeCodec trees = new TreeCodec();

    private WorkerProcess(Process process, int maxMib) {
        this.process = process;
        this.maxMib = maxMib;
        toWorker = new DataOutputStream(process.getOutputStream());
        fromWorker = new DataInputStream(process.getInputStream());
    }

    /** Throws {@link IllegalStateException} if no worker starts. */
    static WorkerProcess start(int maxMib) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        try (TemporaryFolder classPath = new TemporaryFolder()) {
            for (Class<?> type : WorkerBootstrap.class.getNestMembers()) {
                String file = type.getName().replace('.', '/') + ".class";
                Path unused = classPath.write(file, read(ownResource(file)));
            }
            WorkerProcess worker =
                    new WorkerProcess(command(java, classPath.path(), maxMib).start(), maxMib);
            Message unused = worker.exchange(null, MAX_START_TIME, WorkerProcess::ownResource);
            return worker;
        } catch (IOException | DiedException e) {
            throw new IllegalStateException("Cannot start a parse worker with " + java + ": " + e.getMessage(), e);
        }
    }

    private static ProcessBuilder command(Path java, Path classPath, int maxMib) {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        List<String> line = new ArrayList<>(List.of(
                java.toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+IgnoreUnrecognizedVMOptions",
                // Standard output is the connection, and a crash must leave no report on disk.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                // The work is native, so the JVM is kept small.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms16m",
                "-Xmx" + maxMib + "m",
                "-Djava.io.tmpdir=" + temporary));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("tandem.treesitter."))
                .forEach(name -> line.add("-D" + name + "=" + System.getProperty(name)));
        line.addAll(List.of(
                "-cp",
                classPath.toString(),
                WorkerBootstrap.class.getName(),
                ParseWorker.class.getName(),
                Long.toString((long) maxMib << 20)));
        ProcessBuilder command = new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.DISCARD);
        // The host's options may name an agent or a debugging port.
        command.environment().keySet().removeIf(name -> name.contains("JAVA") && name.endsWith("OPTIONS"));
        return command;
    }

    SyntaxTree parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) throws DiedException {
        try {
            Message answer = exchange(
                    ParseWorker.request(grammar, utf8, limit),
                    limit.multipliedBy(HANG_FACTOR),
                    name -> name.equals(grammar.libraryPath()) ? grammar.library() : ownResource(name));
            if (answer.kind() == Kind.REFUSED) {
                throw new UnparsableException(answer.text());
            }
            return trees.read(grammar, utf8, original, new DataInputStream(new ByteArrayInputStream(answer.body())));
        } catch (IOException e) {
            throw died();
        }
    }

    /** Sends the request, if any, and serves the worker's resources until it answers. Any failure ends the worker. */
    private Message exchange(@Nullable Message request, Duration timeout, Function<String, @Nullable URL> resources)
            throws DiedException {
        CompletableFuture<@Nullable Void> answered = new CompletableFuture<>();
        CompletableFuture<?> unused = answered.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    process.toHandle().destroyForcibly();
                    return null;
                });
        try {
            if (request != null) {
                request.write(toWorker);
            }
            Message message = Message.read(fromWorker);
            while (message.kind() == Kind.RESOURCE) {
                new Message(Kind.RESOURCE, read(resources.apply(message.text()))).write(toWorker);
                message = Message.read(fromWorker);
            }
            if (message.kind() == Kind.FAILED) {
                throw new IllegalStateException(message.text());
            }
            return message;
        } catch (IOException e) {
            DiedException died = died();
            throw answered.isDone() ? new DiedException("the parser hung for " + timeout.toSeconds() + " s") : died;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        } finally {
            answered.complete(null);
        }
    }

    private DiedException died() {
        close();
        return new DiedException(
                process.exitValue() == ParseWorker.OUT_OF_MEMORY
                        ? "the parser passed its memory cap of " + maxMib + " MiB"
                        : "the parser crashed");
    }

    private static @Nullable URL ownResource(String name) {
        return WorkerProcess.class.getClassLoader().getResource(name);
    }

    /** A failure here is the host's, and must not be blamed on the file. */
    private static byte[] read(@Nullable URL resource) {
        try {
            return resource == null ? new byte[0] : NativeLibraries.read(resource);
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read " + resource + " for a parse worker", e);
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns once the process has ended. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
