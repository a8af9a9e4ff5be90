package dev.tandem.core.internal.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Something that a workspace holds.
 *
 * @param path relative to the root, with {@code /} between segments
 * @param changedNanos when its content or attributes last changed. Unlike the modification time, no program can set
 *     this back. Where the file system has no such time, it is the modification time.
 * @param hardLinked whether it is known to have another name
 */
public record Entry(String path, Kind kind, long size, long modifiedNanos, long changedNanos, boolean hardLinked) {
    public Entry(String path, Kind kind, long size, long modifiedNanos, long changedNanos) {
        this(path, kind, size, modifiedNanos, changedNanos, false);
    }

    /** Only a {@link #FILE} may be read. */
    public enum Kind {
        FILE,
        LINK,
        /** A pipe, socket or device. */
        SPECIAL,
        /** In a listing: another repository or worktree, whose files git does not count as this one's. */
        FOLDER,
        UNREADABLE
    }

    /** A text that differs whenever the file has been written. */
    public String stamp() {
        return size + " " + changedNanos;
    }

    static Entry unreadable(String path) {
        return new Entry(path, Kind.UNREADABLE, 0, 0, 0);
    }

    /** Looks at {@code file} without following a link. */
    static Entry of(String path, Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            BasicFileAttributes basic =
                    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            long modified = nanos(basic.lastModifiedTime());
            return new Entry(path, kind(basic), basic.size(), modified, modified);
        }
        Map<String, Object> unix =
                Files.readAttributes(file, "unix:mode,size,lastModifiedTime,ctime,nlink", LinkOption.NOFOLLOW_LINKS);
        return new Entry(
                path,
                kind((Integer) Objects.requireNonNull(unix.get("mode"))),
                (Long) Objects.requireNonNull(unix.get("size")),
                nanos((FileTime) Objects.requireNonNull(unix.get("lastModifiedTime"))),
                nanos((FileTime) Objects.requireNonNull(unix.get("ctime"))),
                (Integer) Objects.requireNonNull(unix.get("nlink")) > 1);
    }

    private static Kind kind(int mode) {
        return switch (mode & 0xF000) { // S_IFMT
            case 0x8000 -> Kind.FILE;
            case 0xA000 -> Kind.LINK;
            case 0x4000 -> Kind.FOLDER;
            default -> Kind.SPECIAL;
        };
    }

    private static Kind kind(BasicFileAttributes basic) {
        if (basic.isSymbolicLink()) {
            return Kind.LINK;
        }
        // A Windows junction is both a directory and "other".
        return basic.isOther() ? Kind.SPECIAL : basic.isDirectory() ? Kind.FOLDER : Kind.FILE;
    }

    private static long nanos(FileTime time) {
        return time.to(TimeUnit.NANOSECONDS);
    }
}
