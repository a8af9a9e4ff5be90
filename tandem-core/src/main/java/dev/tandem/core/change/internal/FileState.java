package dev.tandem.core.change.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/**
 * What was at a path at one moment.
 *
 * @param permissions such as {@code rw-r--r--}; empty for all but a file on a POSIX file system
 * @param id the content's SHA-256, or without a copy of the content, the file's size and change time
 * @param content a file's bytes or a link's target, if a copy was kept
 */
record FileState(Kind kind, String permissions, String id, Optional<byte[]> content) {
    static final int MAX_FILE_BYTES = 16 << 20;

    /** How much content is held in memory: once for the files that may change, and once for those that did. */
    static final long MAX_TOTAL_BYTES = 64L << 20;

    static final FileState ABSENT = new FileState(Kind.ABSENT, "", "", Optional.of(new byte[0]));

    /** A file that existed, and was not looked at. */
    static final FileState UNKNOWN = new FileState(Kind.FILE, "", "", Optional.empty());

    enum Kind {
        ABSENT,
        FILE,
        LINK
    }

    static FileState of(Kind kind, String permissions, byte[] content) {
        return new FileState(kind, permissions, Digests.sha256(content), Optional.of(content));
    }

    /** Whether changes to this entry are followed. Those to pipes, devices and other repositories are not. */
    static boolean isTracked(Entry entry) {
        return entry.kind() == Entry.Kind.FILE || entry.kind() == Entry.Kind.LINK;
    }

    /** Reads a tracked entry. Its content is left out if it cannot be read, or has more than {@code room} bytes. */
    static FileState read(Workspace workspace, Entry entry, long room) {
        Path file = FileNames.resolve(workspace.root(), entry.path());
        String permissions = "";
        try {
            if (entry.kind() == Entry.Kind.LINK) {
                String target = Files.readSymbolicLink(file).toString();
                // A target that this locale cannot spell could not be put back.
                return target.indexOf('\uFFFD') < 0
                        ? of(Kind.LINK, "", target.getBytes(UTF_8))
                        : new FileState(Kind.LINK, "", entry.stamp(), Optional.empty());
            }
            if (Folders.isPosix(file)) {
                permissions =
                        PosixFilePermissions.toString(Files.getPosixFilePermissions(file, LinkOption.NOFOLLOW_LINKS));
            }
            if (entry.size() <= Math.min(room, MAX_FILE_BYTES)) {
                return of(Kind.FILE, permissions, workspace.read(entry.path(), MAX_FILE_BYTES + 1));
            }
        } catch (IOException unreadable) {
            // Its stamp still tells whether it changes.
        }
        return new FileState(Kind.FILE, permissions, entry.stamp(), Optional.empty());
    }

    /** Whether the path is in this state now. */
    boolean holdsAt(Workspace workspace, String path) {
        return isSame(workspace
                .stat(path)
                .filter(entry -> entry.kind() != Entry.Kind.FOLDER)
                .map(entry -> isTracked(entry) ? read(workspace, entry, content.isPresent() ? size() : -1) : UNKNOWN)
                .orElse(ABSENT));
    }

    boolean isSame(FileState other) {
        return kind == other.kind && permissions.equals(other.permissions) && id.equals(other.id);
    }

    boolean exists() {
        return kind != Kind.ABSENT;
    }

    /** The bytes that are held. */
    long size() {
        return content.map(bytes -> bytes.length).orElse(0);
    }

    /** The mode as a diff gives it. */
    String gitMode() {
        return kind == Kind.LINK ? "120000" : permissions.startsWith("x", 2) ? "100755" : "100644";
    }
}
