package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** A process whose output goes to files in a folder of its own, so that it never waits for a reader. */
abstract class FileChild implements Child {
    static final String STDIN = "stdin";
    static final String STDOUT = "stdout";
    static final String STDERR = "stderr";
    static final String TREE = "tree";

    private static final int STDERR_BYTES = 2000;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");

    final Path folder;
    final ProcessTree tree;
    private final LineTail stdout;
    private boolean ended;

    FileChild(Path folder, ProcessTree tree, long offset) throws IOException {
        this.folder = folder;
        this.tree = tree;
        this.stdout = new LineTail(folder.resolve(STDOUT), offset);
    }

    @Override
    public final String name() {
        return folder.getFileName().toString();
    }

    @Override
    public final OptionalLong pid() {
        return tree.rootPid().map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    @Override
    public final Optional<Line> nextLine() throws IOException {
        return stdout.next(ended);
    }

    @Override
    public final long offset() {
        return stdout.offset();
    }

    @Override
    public final long outputBytes() {
        return folder.resolve(STDOUT).toFile().length()
                + folder.resolve(STDERR).toFile().length();
    }

    @Override
    public final String endOfStderr() {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(STDERR).toFile(), "r")) {
            long length = file.length();
            byte[] bytes = new byte[(int) Math.min(length, STDERR_BYTES)];
            file.seek(length - bytes.length);
            file.readFully(bytes);
            return COLOUR.matcher(new String(bytes, UTF_8)).replaceAll("").strip();
        } catch (IOException neverStarted) {
            return "";
        }
    }

    @Override
    public void end() throws IOException {
        tree.end();
        ended = true;
    }

    @Override
    public final void discard() throws IOException {
        stdout.close();
        Folders.deleteTree(folder);
    }

    @Override
    public void detach() throws IOException {
        stdout.close();
    }
}
