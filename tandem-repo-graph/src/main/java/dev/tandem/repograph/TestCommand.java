package dev.tandem.repograph;

import java.util.List;

/** A command that runs some of the tests that an answer lists. The graph never runs it. */
public interface TestCommand {
    /** The folder to run it in. The root is the empty path. */
    String directory();

    /** The program and its arguments, as {@link ProcessBuilder} takes them. */
    List<String> arguments();

    /** The paths of the tests that it runs. */
    List<String> tests();

    /** The command for a POSIX shell at the repository's root. Every name in it is quoted as needed. */
    String commandLine();
}
