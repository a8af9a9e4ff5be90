package dev.tandem.core.shell;

import java.io.IOException;

/** Starts the commands of the {@code bash} tool, as in a {@linkplain Bubblewrap sandbox}. Safe for many threads. */
@FunctionalInterface
public interface CommandLauncher {
    /** Starts them with all the rights of this process. */
    CommandLauncher UNCONFINED = command -> command.builder().start();

    /**
     * Starts a command, usually by putting another program in front of its builder's. Standard input and output must
     * reach the command: it is sent on the first, and ends when that closes.
     *
     * @throws IOException if it cannot start. The tool call then fails, and nothing else is tried
     */
    Process start(ShellCommand command) throws IOException;

    /** What the model should know of where its commands run. It is added to the tool's description. */
    default String description() {
        return "";
    }
}
