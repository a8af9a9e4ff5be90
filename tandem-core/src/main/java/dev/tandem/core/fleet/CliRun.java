package dev.tandem.core.fleet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One process of a coding CLI: how to start it, what to write to it, and what its output means. One thread at a time
 * uses it.
 *
 * <p>It may remember what it has read in the current turn. A restarted host makes a new one and has it {@link #read}
 * that turn's lines again, ignoring what it reports about them.
 */
public interface CliRun {
    /** The arguments after the program's name. The prompt is never among them. */
    List<String> arguments();

    /** Variables to set on top of {@link CliRequest#environment()}. */
    default Map<String, String> environment() {
        return Map.of();
    }

    /** Whether stdin stays open for further turns. If not, it ends after the first prompt. */
    default boolean servesManyTurns() {
        return false;
    }

    /** What to write to stdin to send a message. */
    default String prompt(String text) {
        return text;
    }

    /** What to write to stdin to cut the turn short. If there is nothing, the process is ended instead. */
    default Optional<String> interrupt() {
        return Optional.empty();
    }

    /** What to write to stdin to answer {@link CliOutput#approvalRequested}. */
    default String answer(String approvalId, String argumentsJson, boolean allow) {
        throw new UnsupportedOperationException("This driver asks for approvals, but cannot answer them");
    }

    /** Reports what a line of stdout means. If it throws, the line is passed on as unrecognized. */
    void read(String line, CliOutput out);

    /**
     * Reports what the end of the process means, after its last line. If the turn is still open afterwards, the fleet
     * restarts the program, unless it printed nothing and exited with a code from 1 to 127: that is taken for a fault
     * of configuration.
     *
     * @param exitCode empty if the fleet ended the process, or nothing recorded a code
     * @param stderr its last lines, without colours
     */
    default void ended(OptionalInt exitCode, String stderr, CliOutput out) {}
}
