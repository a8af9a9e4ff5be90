package dev.tandem.core.shell;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Empty folders that stand where a command must create nothing, since only what exists can be mounted read-only. */
final class Placeholders {
    /** How many commands use each. Removing a folder would also remove the others' mounts on it. */
    private final Map<Path, Integer> users = new HashMap<>();

    /**
     * Makes sure that something is at the path until the command has ended. Returns false if nothing can be created
     * there, by this process or by the command.
     */
    synchronized boolean hold(Path path, ShellCommand command) throws IOException {
        boolean exists = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
        if (exists && !users.containsKey(path)) {
            return true;
        }
        Path parent = Folders.parent(path);
        if (!hold(parent, command) || !Files.isDirectory(parent) || !Files.isWritable(parent)) {
            return false;
        }
        Files.createDirectories(path);
        users.merge(path, 1, Integer::sum);
        command.closeAfterwards(() -> release(path));
        return true;
    }

    private synchronized void release(Path path) throws IOException {
        try {
            if (users.computeIfPresent(path, (unused, count) -> count == 1 ? null : count - 1) == null) {
                Files.deleteIfExists(path);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It has become a real folder, as .github does when a command adds a workflow.
        }
    }
}
