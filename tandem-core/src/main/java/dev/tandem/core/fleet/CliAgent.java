package dev.tandem.core.fleet;

import dev.tandem.core.window.Window;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * A handle on one coding CLI in a {@link Fleet}. Safe for many threads. What a method changes is stored before it
 * returns. All but the readers throw {@link FleetException} once the agent is deleted or the fleet closed.
 */
public final class CliAgent {
    private static final int MAX_MESSAGE_CHARS = 1_000_000;

    private final AgentLoop loop;
    private final Snapshots snapshots;

    CliAgent(AgentLoop loop, Snapshots snapshots) {
        this.loop = loop;
        this.snapshots = snapshots;
    }

    /** Short, random, and safe in a path or an address. */
    public String id() {
        return loop.agent.id();
    }

    /** Its properties now. This never waits. */
    public AgentStatus status() {
        return loop.status();
    }

    public EventLog events() {
        return new EventLog(loop.journal);
    }

    /**
     * Queues a message. It reaches the program as text, after the turns before it.
     *
     * @throws FleetException if the queue is full, or the agent {@linkplain AgentStatus#needsRestart needs a restart}
     */
    public Turn send(String text) {
        if (text.isBlank() || text.length() > MAX_MESSAGE_CHARS) {
            throw new IllegalArgumentException("A message must not be blank or over %d characters; this has %d"
                    .formatted(MAX_MESSAGE_CHARS, text.length()));
        }
        return loop.call("store the message", supervisor -> loop.track(supervisor.turns.accept(text)));
    }

    /** Cuts the present turn short, and returns whether there was one. Waiting messages go ahead. */
    public boolean interrupt() {
        return loop.call("interrupt the agent", Supervisor::interrupt);
    }

    /** Answers one of the {@linkplain AgentStatus#pendingApprovals pending approvals}. */
    public void answer(String approvalId, boolean allow) {
        loop.run("answer the approval", supervisor -> supervisor.answer(approvalId, allow));
    }

    /**
     * Interrupts the turn, cancels the waiting messages, and returns when the whole process tree is gone. The agent is
     * then idle, and the next message resumes its session.
     */
    public void stop() {
        loop.run("stop the agent", supervisor -> supervisor.stop("The agent was stopped"));
    }

    /** Ends the process tree and clears any error. A turn in progress continues in a new process. */
    public void restart() {
        loop.run("restart the agent", Supervisor::restart);
    }

    /**
     * Stops the agent and removes its records. Its snapshots, its work and the program's own session remain. Its {@link
     * Worktree} and branch are removed only if all of its work is on another branch.
     */
    public void delete() {
        loop.delete();
    }

    /** Saves the session's conversation and the files that it touched. It may be in a turn. */
    public Snapshot snapshot(String title) {
        String label = AgentSpec.label("title", title);
        return loop.call("take a snapshot", supervisor -> {
                    supervisor.readPendingOutput();
                    if (supervisor.writer.stored.turn != null) {
                        supervisor.files.noteChanges(supervisor.writer::warn);
                    }
                    AgentStatus status = supervisor.status();
                    long start = supervisor.writer.stored.conversationStart;
                    List<String> paths = supervisor.files.paths();
                    // Copying can be slow, so it is done once the agent is free again.
                    return (Supplier<Snapshot>) () -> snapshots.take(label, status, events(), start, paths);
                })
                .get();
    }

    /**
     * Starts a fresh session. The next message is preceded by as much of the snapshot's conversation as the window fits
     * into the budget. The snapshot may be another agent's, of any provider. No file is restored.
     *
     * @param window such as {@code tandem-context}'s {@code SlidingWindow}
     * @return the hand-over text
     * @throws FleetException if the agent is in a turn
     */
    public String handOver(Snapshot snapshot, Window window, int budgetTokens) {
        String text = HandOver.write(snapshot, window, budgetTokens);
        Set<String> paths = new TreeSet<>(snapshot.files());
        paths.addAll(snapshot.deletedFiles());
        loop.run("store the hand-over", supervisor -> supervisor.handOver(text, paths));
        return text;
    }

    AgentLoop loop() {
        return loop;
    }

    @Override
    public String toString() {
        return status().toString();
    }
}
