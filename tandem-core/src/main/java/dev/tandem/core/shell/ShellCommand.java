package dev.tandem.core.shell;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A command that the policy has allowed, and that is about to start. Only Tandem implements this interface. */
public interface ShellCommand {
    /** The shell's command line, directory and environment. A launcher may change them. */
    ProcessBuilder builder();

    Path workspace();

    /** The workspace's files and folders that the run may not read unasked. Finding them walks the whole workspace. */
    List<Path> unreadablePaths() throws IOException;

    /** Those that control git or the agents, and that it may not write unasked. They are sorted, and some may not exist yet. */
    List<Path> protectedPaths() throws IOException;

    /** Closes this once the command has ended, or has failed to start. */
    void closeAfterwards(Closeable resource);
}
