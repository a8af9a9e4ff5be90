package dev.tandem.core.fleet;

import dev.tandem.core.model.Usage;
import java.math.BigDecimal;

/** Where a {@link CliRun} reports what its program does. Only the fleet implements it, and methods may be added. */
public interface CliOutput {
    /** Where to report the text, tools and files of the sub-agent that a tool call started. */
    CliOutput subAgent(String parentCallId);

    /** The session that the program is really using. Never report an id that only an error repeats. */
    void session(String id);

    /** The program has begun a turn. If no message is open, it is a turn of the program's own. */
    void turnStarted();

    void textDelta(String text);

    /** The deltas since the last whole text are void. */
    void textDiscarded();

    void text(String text);

    void toolStarted(String callId, String tool, String argumentsJson);

    void toolFinished(String callId, String output, boolean error);

    /** The path is absolute, or relative to the working directory. */
    void fileChanged(String path, FileChange change);

    /** Tokens spent since the last report, with their cost if the program gives it. */
    void usage(Usage usage);

    /** The same, for a program that gives the cost of its whole session so far, in US dollars. */
    void usage(Usage usage, BigDecimal sessionCost);

    /** The whole input of the main agent's latest request, or 0 if that is no longer known. */
    void contextUsed(long tokens);

    void contextWindow(long tokens);

    void approvalRequested(String approvalId, String tool, String argumentsJson);

    void approvalWithdrawn(String approvalId);

    /** Writes to the program's stdin, to answer a request that needs no decision from the host. */
    void reply(String input);

    void warning(String text);

    void unrecognized(String line);

    /** The model is at work, with nothing to show. This holds the watchdog off, as text and tools do. */
    void progress();

    /** Whether a tool may be running, for a program that tells of tools only when they end. */
    void toolsMayRun(boolean possible);

    /** The program should now exit. If it lingers without progress it is ended, which is no fault. */
    void exitExpected();

    /** The end of the turn. The cause is empty if it was completed. */
    void turnEnded(TurnOutcome outcome, String answer, String cause);

    /** The end of a turn that the program began itself. It never ends a message's turn. */
    void ownTurnEnded(TurnOutcome outcome, String answer, String cause);

    /** The session to resume does not exist. The fleet starts a fresh one, once. */
    void sessionLost();

    /** A fault that trying again cannot mend, such as a wrong key. The turn fails, and the agent stays in error. */
    void misconfigured(String cause);

    /** A fault that a restart may mend. */
    void crashed(String cause);
}
