package dev.tandem.core.fleet;

import dev.tandem.core.fleet.internal.store.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An agent's properties at one moment. */
public final class AgentStatus {
    static final Comparator<AgentStatus> BY_AGE =
            Comparator.comparing(AgentStatus::created).thenComparing(AgentStatus::id);

    private final AgentRecord agent;
    private final AgentState state;
    private final String cause;
    private final boolean halted;
    private final @Nullable String sessionId;
    private final ContextMeter meter;
    private final @Nullable BigDecimal cost;
    private final int queued;
    private final int openTasks;
    private final boolean inTurn;
    private final List<AgentEvent.ApprovalRequested> approvals;
    private final long lastSequence;
    private final OptionalLong pid;

    AgentStatus(AgentRecord agent, StoredState stored, long lastSequence, OptionalLong pid) {
        this.agent = agent;
        this.state = stored.state;
        this.cause = stored.cause;
        this.halted = stored.halted;
        this.sessionId = stored.session;
        this.meter = stored.context;
        this.cost = stored.cost;
        this.queued = stored.queue.size();
        this.openTasks = stored.openDelegations;
        this.inTurn = stored.turn != null;
        this.approvals =
                stored.approvals.stream().map(StoredState.Approval::request).toList();
        this.lastSequence = lastSequence;
        this.pid = pid;
    }

    public String id() {
        return agent.id();
    }

    /** Its name, provider, directory, class, model, permissions and boss, with the class's defaults filled in. */
    public AgentSpec spec() {
        return agent.spec();
    }

    /** Its own worktree, if it has one. The {@linkplain #spec spec}'s directory then lies in it. */
    public Optional<Worktree> worktree() {
        return agent.worktree();
    }

    /** Its class's icon: an emoji or a few letters. */
    public String icon() {
        return agent.icon();
    }

    /** Its class's colour: {@code #rrggbb} in lower case. */
    public String color() {
        return agent.color();
    }

    public Instant created() {
        return agent.created();
    }

    public AgentState state() {
        return state;
    }

    /** Why it is in {@link AgentState#ERROR}, with the end of the program's stderr. */
    public Optional<String> error() {
        return state == AgentState.ERROR ? Optional.of(cause) : Optional.empty();
    }

    /** Whether the watchdog has given up, so that the agent stays in error until the host restarts or stops it. */
    public boolean needsRestart() {
        return halted;
    }

    /** The program's own session. There is none before the first turn. */
    public Optional<String> sessionId() {
        return Optional.ofNullable(sessionId);
    }

    public ContextMeter context() {
        return meter;
    }

    /** All that its program has reported, over all its sessions, in US dollars. Empty if it has reported no cost. */
    public Optional<BigDecimal> cost() {
        return Optional.ofNullable(cost).map(BigDecimal::stripTrailingZeros);
    }

    /** How many messages wait for their turn. */
    public int queuedMessages() {
        return queued;
    }

    /** How many of the tasks that it delegated have not been reported on. */
    public int openTasks() {
        return openTasks;
    }

    /** Whether it will do nothing more unasked: it has no turn, waiting message or open task, or it needs a restart. */
    public boolean isSettled() {
        return halted || (state == AgentState.IDLE && !inTurn && queued == 0 && openTasks == 0);
    }

    /** The requests that wait for {@link CliAgent#answer}. */
    public List<AgentEvent.ApprovalRequested> pendingApprovals() {
        return approvals;
    }

    /** The last event that this status reflects. Read on from here to miss nothing. */
    public long lastSequence() {
        return lastSequence;
    }

    /** The root of its process tree, while it has one. That is the wrapper, if there is one. */
    public OptionalLong pid() {
        return pid;
    }

    @Override
    public String toString() {
        return "%s (%s): %s, context %s%s"
                .formatted(id(), spec().name(), Json.name(state), meter, cause.isEmpty() ? "" : ", " + cause);
    }
}
