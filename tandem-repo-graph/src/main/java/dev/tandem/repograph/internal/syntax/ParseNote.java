package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A file that says which text one parser is at: an int32 version, then the text's int64 mark. It is locked while the
 * parser lives and deleted when that closes, so one without a lock was left by a process that died. A fault here loses
 * only that knowledge, so it is logged and no more.
 */
final class ParseNote implements AutoCloseable {
    /** The mark between parses. */
    static final long IDLE = 0;

    private static final int VERSION = 1;
    private static final int BYTES = Integer.BYTES + Long.BYTES;

    private final Path path;
    private @Nullable RandomAccessFile file;

    ParseNote(Path path) {
        this.path = path;
        try {
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            file = new RandomAccessFile(Files.createFile(path).toFile(), "rw");
            FileLock unused = file.getChannel().lock();
        } catch (IOException e) {
            giveUp(e);
        }
    }

    /** The mark in a dead parser's note; empty if the parser lives. */
    static OptionalLong left(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            boolean dead = file.length() == BYTES && file.getChannel().tryLock(0, Long.MAX_VALUE, true) != null;
            return dead && file.readInt() == VERSION ? OptionalLong.of(file.readLong()) : OptionalLong.empty();
        }
    }

    void write(long mark) {
        try {
            if (file != null) {
                file.seek(0);
                file.write(
                        ByteBuffer.allocate(BYTES).putInt(VERSION).putLong(mark).array());
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(IOException cause) {
        System.getLogger(ParseNote.class.getName()).log(Level.DEBUG, "Cannot write " + path, cause);
        close();
    }

    @Override
    public void close() {
        try (RandomAccessFile unused = file) {
            file = null;
        } catch (IOException e) {
            giveUp(e);
        }
        path.toFile().delete();
    }
}
