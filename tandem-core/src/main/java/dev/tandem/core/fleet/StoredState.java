package dev.tandem.core.fleet;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.internal.store.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything about an agent that changes and must outlive its host. {@link AgentStateWriter} commits it with the events.
 * The names of the fields are the stored format.
 */
@JsonAutoDetect(fieldVisibility = Visibility.ANY)
@JsonInclude(JsonInclude.Include.NON_NULL)
final class StoredState {
    /** A message that waits or is being answered. Its id names its turn, and its text among the stored texts. */
    @JsonAutoDetect(fieldVisibility = Visibility.ANY)
    static final class PendingTurn {
        final String id;
        final TurnOrigin origin;
        final @Nullable String sender;

        /** Whether the model has begun to answer the message, which the session therefore holds. */
        boolean progressed;

        /** Whether a process has died in the turn. It may have run a tool without saying so. */
        boolean cut;

        boolean lostSession;
        boolean interrupting;

        PendingTurn(
                @JsonProperty("id") String id,
                @JsonProperty("origin") TurnOrigin origin,
                @JsonProperty("sender") @JsonSetter(nulls = Nulls.SET) @Nullable String sender) {
            this.id = id;
            this.origin = origin;
            this.sender = sender;
        }
    }

    /** A task or report on its way to another agent. Its number lets the recipient take it only once. */
    record Delivery(
            long number,
            @JsonProperty("to") String recipient,
            TurnOrigin origin,
            @JsonProperty("text") String textId) {}

    /** A request with its whole input, which the event may have cut. */
    record Approval(
            AgentEvent.ApprovalRequested request,
            @JsonProperty("input") String inputId) {}

    /**
     * The agent's process.
     *
     * @param resumed the session that it was told to resume
     * @param turnOffset where its output stood when its last turn ended. A new host's parser starts there
     */
    record Launch(
            String name,
            @JsonSetter(nulls = Nulls.SET) @Nullable String resumed,
            boolean probe,
            int inputs,
            long turnOffset) {
        Launch with(int inputCount, long offset) {
            return new Launch(name, resumed, probe, inputCount, offset);
        }
    }

    AgentState state = AgentState.SPAWNING;
    String cause = "";
    boolean halted;
    int restarts;

    @JsonSetter(nulls = Nulls.SET)
    @Nullable
    String session;

    /** Whether the model has answered in this session. Before that, the program may not have saved it. */
    boolean sessionProven;

    /** The last event before the present conversation. */
    long conversationStart;

    /** The id of the text that opens the next session. */
    @JsonSetter(nulls = Nulls.SET)
    @Nullable
    String handOver;

    ContextMeter context = ContextMeter.UNKNOWN;
    boolean overThreshold;

    /** All the cost that the program has reported. */
    @Nullable
    BigDecimal cost;

    /** The program's latest total for the present session. */
    @Nullable
    BigDecimal sessionCost;

    Deque<PendingTurn> queue = new ArrayDeque<>();

    @Nullable
    PendingTurn turn;

    List<Approval> approvals = new ArrayList<>();

    @Nullable
    Launch process;

    Deque<Delivery> outbox = new ArrayDeque<>();

    @JsonProperty("lettersSent")
    long deliveriesSent;

    @JsonProperty("lettersReceived")
    Map<String, Long> deliveriesReceived = new TreeMap<>();

    int openDelegations;
    int delegationsSinceRequest;

    static StoredState fromJson(JsonNode json) throws IOException {
        if (!json.has("state")) {
            throw new IOException("The agent has no stored state");
        }
        return Json.bind("The agent's stored state", json, StoredState.class);
    }

    PendingTurn openTurn() {
        return Objects.requireNonNull(turn);
    }

    Launch launch() {
        return Objects.requireNonNull(process);
    }

    boolean isInterrupting() {
        return turn != null && turn.interrupting;
    }

    /** The stored texts that are still needed. */
    Set<String> textIds() {
        Set<String> ids = new HashSet<>();
        Stream.concat(queue.stream(), Stream.ofNullable(turn)).forEach(each -> ids.add(each.id));
        outbox.forEach(delivery -> ids.add(delivery.textId()));
        approvals.forEach(approval -> ids.add(approval.inputId()));
        Optional.ofNullable(handOver).ifPresent(ids::add);
        return ids;
    }
}
