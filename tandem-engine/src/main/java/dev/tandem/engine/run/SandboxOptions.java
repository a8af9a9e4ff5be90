package dev.tandem.engine.run;

import dev.tandem.core.shell.Bubblewrap;
import dev.tandem.core.shell.CommandLauncher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that confine the shell. Each of them turns the sandbox on, so none can be given in vain. */
public final class SandboxOptions {
    @Option(
            names = "--sandbox",
            description = "Run commands in bubblewrap: writes only in the workspace, no guarded files, no network.")
    private boolean on;

    @Option(names = "--sandbox-network", description = "The sandbox, with this machine's network.")
    private boolean network;

    @Option(
            names = "--sandbox-read",
            paramLabel = "PATH",
            description = "The sandbox, which also shows this path, such as a JDK. Repeatable.")
    private List<Path> readable = new ArrayList<>();

    @Option(
            names = "--sandbox-write",
            paramLabel = "PATH",
            description = "The sandbox, which may also write at this path, such as a cache. Repeatable.")
    private List<Path> writable = new ArrayList<>();

    /** Throws if a sandbox was asked for and cannot start. */
    public CommandLauncher launcher() {
        if (!on && !network && readable.isEmpty() && writable.isEmpty()) {
            return CommandLauncher.UNCONFINED;
        }
        Bubblewrap sandbox = Bubblewrap.find();
        for (Path path : readable) {
            sandbox = sandbox.withReadable(path);
        }
        for (Path path : writable) {
            sandbox = sandbox.withWritable(path);
        }
        return network ? sandbox.withNetwork() : sandbox;
    }
}
