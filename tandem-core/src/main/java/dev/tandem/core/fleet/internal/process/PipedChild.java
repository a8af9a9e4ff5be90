package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A process that reads from a pipe, for systems without FIFOs. It ends with its host, and the next host resumes it. */
final class PipedChild extends FileChild {
    /** A file of this name marks the folder, because such a process cannot be reattached. */
    static final String MARK = "piped";

    private final Process process;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "tandem-fleet-input");
        thread.setDaemon(true);
        return thread;
    });
    private String staged = "";

    private PipedChild(Path folder, Process process, ProcessTable table) throws IOException {
        super(folder, ProcessTree.of(process.pid(), table, folder.resolve(TREE)), 0);
        this.process = process;
    }

    static Child start(Path folder, ProcessBuilder program, ProcessTable table) throws IOException {
        Folders.createPrivateFile(folder.resolve(MARK));
        Path stdin = folder.resolve(STDIN);
        Process process = program.redirectInput(
                        Files.isRegularFile(stdin) ? Redirect.from(stdin.toFile()) : Redirect.PIPE)
                .redirectOutput(Redirect.appendTo(folder.resolve(STDOUT).toFile()))
                .redirectError(Redirect.appendTo(folder.resolve(STDERR).toFile()))
                .start();
        try {
            return new PipedChild(folder, process, table);
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    @Override
    public void begin() {
        // Without a wrapper there is no gate: the program is already running.
    }

    @Override
    public void stage(int number, String input) {
        staged = input;
    }

    @Override
    public void deliver(int number) {
        byte[] input = staged.getBytes(UTF_8);
        staged = "";
        writer.execute(() -> {
            try {
                process.getOutputStream().write(input);
                process.getOutputStream().flush();
            } catch (IOException gone) {
                // The next poll reports its death.
            }
        });
    }

    @Override
    public Optional<Exit> poll() throws IOException {
        tree.watch();
        return process.isAlive() ? Optional.empty() : Optional.of(new Exit(OptionalInt.of(process.exitValue())));
    }

    @Override
    public void end() throws IOException {
        super.end();
        writer.shutdownNow();
    }

    @Override
    public void detach() throws IOException {
        try {
            end();
        } finally {
            super.detach();
        }
    }
}
