package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A process that outlives its host, under a shell wrapper that feeds it and records its exit code.
 *
 * <p>The host never writes to the program's input itself: it could die in mid-line, or block on a program that does not
 * read. It stores each input as a numbered file and writes the number to a second FIFO, the bell. The wrapper copies the
 * file to the program and empties it, so ringing twice delivers once, and a new host can safely ring again.
 */
final class WrappedChild extends FileChild {
    static final Path SHELL = Path.of("/bin/sh");

    private static final String BELL = "bell";
    private static final String EXIT = "exit";
    private static final String WRAPPER = """
            d=$1
            [ -z "$2" ] || ulimit -S -m "$2"
            shift 2
            if [ ! -f "$d/stdin" ]; then
              command -p mkfifo -m 600 "$d/bell" "$d/stdin" || exit 1
              exec 3<>"$d/bell"
            fi
            echo
            read -r go || exit 1
            exec </dev/null >>"$d/stdout" 2>>"$d/stderr"
            feeder=
            if [ -p "$d/stdin" ]; then
              while read -r n; do
                [ -s "$d/input-$n" ] && command -p cat "$d/input-$n" && : >"$d/input-$n"
              done <&3 >"$d/stdin" &
              feeder=$!
            fi
            "$@" <"$d/stdin" 3<&-
            code=$?
            [ -z "$feeder" ] || { kill "$feeder"; wait "$feeder"; } 2>/dev/null
            umask 077
            echo "$code" >"$d/exit"
            """;

    /** The wrapper waits for a line here, and gives up if its host dies first. */
    private final @Nullable OutputStream gate;

    private WrappedChild(Path folder, ProcessTree tree, long offset, @Nullable OutputStream gate) throws IOException {
        super(folder, tree, offset);
        this.gate = gate;
    }

    /** Starts the wrapper, or is empty if the folder cannot hold FIFOs. */
    static Optional<Child> prepare(Path folder, ProcessBuilder program, ProcessTable table) throws IOException {
        // The script is a file so that `ps` shows a short line, with the program in plain sight.
        Path script = Files.writeString(Folders.createPrivateFile(folder.resolve("wrapper.sh")), WRAPPER);
        List<String> line = new ArrayList<>();
        // In a session of its own, the agent is spared the Ctrl-C and the hang-up of the host's terminal.
        Programs.on("/usr/bin:/bin").find("setsid").ifPresent(setsid -> line.add(setsid.toString()));
        line.addAll(List.of(SHELL.toString(), script.toString(), folder.toString()));
        line.add(ProcessTable.HAS_PROC ? Long.toString(ProcessTree.mark(folder)) : "");
        line.addAll(program.command());
        Process wrapper = program.command(line)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (InputStream ready = wrapper.getInputStream()) {
            if (ready.read() < 0) {
                wrapper.getOutputStream().close();
                return Optional.empty();
            }
            ProcessTree tree = ProcessTree.of(wrapper.pid(), table, folder.resolve(TREE));
            return Optional.of(new WrappedChild(folder, tree, 0, wrapper.getOutputStream()));
        } catch (IOException e) {
            wrapper.destroyForcibly();
            throw e;
        }
    }

    static WrappedChild reattach(Path folder, long offset, ProcessTable table) throws IOException {
        return new WrappedChild(folder, ProcessTree.load(table, folder.resolve(TREE)), offset, null);
    }

    @Override
    public void begin() {
        try (OutputStream closing = gate) {
            if (closing != null) {
                closing.write('\n');
            }
        } catch (IOException killedAtTheGate) {
            // The next poll reports its death.
        }
    }

    @Override
    public void stage(int number, String input) throws IOException {
        for (int earlier = number - 1; earlier > 0 && isConsumed(earlier); earlier--) {
            Files.delete(input(earlier));
        }
        Files.write(Folders.createPrivateFile(input(number)), input.getBytes(UTF_8));
    }

    @Override
    public void deliver(int number) throws IOException {
        if (input(number).toFile().length() > 0) {
            // Opening a FIFO for reading and writing never blocks, even if the wrapper is gone.
            try (RandomAccessFile bell =
                    new RandomAccessFile(folder.resolve(BELL).toFile(), "rw")) {
                bell.write((number + "\n").getBytes(US_ASCII));
            }
        }
    }

    private boolean isConsumed(int number) {
        return Files.exists(input(number)) && input(number).toFile().length() == 0;
    }

    private Path input(int number) {
        return folder.resolve("input-" + number);
    }

    @Override
    public Optional<Exit> poll() throws IOException {
        tree.watch();
        if (tree.isRootAlive()) {
            return Optional.empty();
        }
        Path record = folder.resolve(EXIT);
        String code = Files.exists(record) ? new String(Files.readAllBytes(record), US_ASCII) : "";
        return Optional.of(new Exit(
                code.matches("\\d{1,3}\n") ? OptionalInt.of(Integer.parseInt(code.strip())) : OptionalInt.empty()));
    }

    @Override
    public void detach() throws IOException {
        try (OutputStream closing = gate) {
            tree.checkpoint();
        } finally {
            super.detach();
        }
    }
}
