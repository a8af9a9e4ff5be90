package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.policy.GuardedPaths;
import dev.tandem.core.shell.ShellCommand;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of {@code bash}, as its launcher sees it. The workspace is walked only if the launcher asks. */
final class PreparedCommand implements ShellCommand, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(PreparedCommand.class.getName());

    private final ProcessBuilder builder;
    private final Workspace workspace;
    private final Authority authority;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private @Nullable GuardedPaths guarded;

    PreparedCommand(ProcessBuilder builder, Workspace workspace, Authority authority) {
        this.builder = builder;
        this.workspace = workspace;
        this.authority = authority;
    }

    @Override
    public ProcessBuilder builder() {
        return builder;
    }

    @Override
    public Path workspace() {
        return workspace.root();
    }

    @Override
    public List<Path> unreadablePaths() throws IOException {
        return guarded().unreadable();
    }

    @Override
    public List<Path> protectedPaths() throws IOException {
        return guarded().protectedPaths();
    }

    private GuardedPaths guarded() throws IOException {
        if (guarded == null) {
            guarded = new GuardedPaths(workspace, authority);
        }
        return guarded;
    }

    @Override
    public void closeAfterwards(Closeable resource) {
        resources.push(resource);
    }

    /** The last first. A failure is only logged, since the command's result stands. */
    @Override
    public void close() {
        for (Closeable resource : resources) {
            try {
                resource.close();
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "Could not clean up after a command", e);
            }
        }
    }
}
