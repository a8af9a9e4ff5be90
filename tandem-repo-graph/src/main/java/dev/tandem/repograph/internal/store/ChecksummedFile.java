package dev.tandem.repograph.internal.store;

import dev.tandem.core.internal.files.AtomicFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Files that are replaced atomically and read only if whole: a version, a CRC-32C, then the payload. They are caches,
 * so nothing is synced to disk; the checksum catches what a power cut leaves.
 */
final class ChecksummedFile {
    /** Covers every stored format, and how text becomes terms. */
    static final int VERSION = 1;

    static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final long MAX_BYTES = 1L << 30;

    private ChecksummedFile() {}

    /** Two different checksums make the name. Should two payloads ever share one, the loser's files are parsed again. */
    static String nameFor(ByteBuffer payload, String ending) {
        CRC32 other = new CRC32();
        other.update(payload.slice());
        return HexFormat.of().toHexDigits(other.getValue() << Integer.SIZE | Integer.toUnsignedLong(checksum(payload)))
                + ending;
    }

    static void write(Path file, ByteBuffer payload) throws IOException {
        ByteBuffer sealed = ByteBuffer.allocate(HEADER_BYTES + payload.remaining());
        sealed.putInt(VERSION).putInt(checksum(payload)).put(payload.slice());
        AtomicFiles.replace(file, sealed.array());
    }

    static ByteBuffer read(Path file) throws IOException {
        ByteBuffer sealed = ByteBuffer.wrap(readPlain(file));
        if (sealed.remaining() < HEADER_BYTES || sealed.getInt() != VERSION || sealed.getInt() != checksum(sealed)) {
            throw new CorruptIndexException(file.getFileName() + " is damaged, or of another version");
        }
        return sealed.slice();
    }

    /** Reads a regular file of a sane size, never through a link. */
    static byte[] readPlain(Path file) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(file.getFileName() + " does not exist");
        }
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || Files.size(file) > MAX_BYTES) {
            throw new IOException(file.getFileName() + " is not a regular file under 1 GiB");
        }
        return Files.readAllBytes(file);
    }

    static int checksum(ByteBuffer payload) {
        CRC32C crc = new CRC32C();
        crc.update(payload.slice());
        return (int) crc.getValue();
    }
}
