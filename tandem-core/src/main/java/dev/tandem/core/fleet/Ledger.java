package dev.tandem.core.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.internal.store.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything about an agent that changes and must outlive its host. {@link AgentStateWriter} commits it with the events. */
final class Ledger {
    /** A message. Its id names its turn, and its text among the stored texts. */
    record Ticket(String id, TurnOrigin origin, @Nullable String sender) {}

    /** A task or report on its way to another agent. Its number lets the recipient take it only once. */
    record Letter(long number, String recipient, TurnOrigin origin, String textId) {}

    /** A request with its whole input, which the event may have cut. */
    record Approval(AgentEvent.ApprovalRequested request, String inputId) {}

    /** A process, and the session that it was told to resume. */
    record Launch(String name, @Nullable String resumed, boolean probe) {}

    AgentState state = AgentState.SPAWNING;
    String cause = "";
    boolean halted;
    int restarts;

    @Nullable
    String session;

    /** Whether the model has answered in this session. Before that, the program may not have saved it. */
    boolean sessionProven;

    /** The last event before the present conversation. */
    long conversationStart;

    /** The text that opens the next session. */
    @Nullable
    String handOverId;

    ContextMeter meter = ContextMeter.UNKNOWN;
    boolean overThreshold;

    final Deque<Ticket> queue = new ArrayDeque<>();

    @Nullable
    Ticket turn;

    /** Whether the model has begun to answer the turn's message, which the session therefore holds. */
    boolean turnProgressed;

    /** Whether a process has died in the turn. It may have run a tool without saying so. */
    boolean turnCut;

    boolean turnLostSession;
    boolean interrupting;
    final List<Approval> approvals = new ArrayList<>();

    @Nullable
    Launch launch;

    int inputs;

    /** Where the process's output stood when its last turn ended. A new host's parser catches up from there. */
    long turnOffset;

    final Deque<Letter> outbox = new ArrayDeque<>();
    long lettersSent;
    final Map<String, Long> lettersReceived = new TreeMap<>();
    int openDelegations;
    int delegationsSinceRequest;

    /** The stored texts that are still needed. */
    Set<String> textIds() {
        Set<String> ids = new HashSet<>();
        Stream.concat(queue.stream(), Stream.ofNullable(turn)).forEach(ticket -> ids.add(ticket.id()));
        outbox.forEach(letter -> ids.add(letter.textId()));
        approvals.forEach(approval -> ids.add(approval.inputId()));
        Optional.ofNullable(handOverId).ifPresent(ids::add);
        return ids;
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("state", Json.name(state))
                .put("cause", cause)
                .put("halted", halted)
                .put("restarts", restarts)
                .put("session", session)
                .put("sessionProven", sessionProven)
                .put("conversationStart", conversationStart)
                .put("handOver", handOverId)
                .put("overThreshold", overThreshold)
                .put("lettersSent", lettersSent)
                .put("openDelegations", openDelegations)
                .put("delegationsSinceRequest", delegationsSinceRequest);
        json.set("context", meter.toJson());
        queue.forEach(ticket -> write(ticket, json.withArrayProperty("queue").addObject()));
        if (turn != null) {
            write(turn, json.putObject("turn"))
                    .put("progressed", turnProgressed)
                    .put("cut", turnCut)
                    .put("lostSession", turnLostSession)
                    .put("interrupting", interrupting);
        }
        if (launch != null) {
            json.putObject("process")
                    .put("name", launch.name())
                    .put("resumed", launch.resumed())
                    .put("probe", launch.probe())
                    .put("inputs", inputs)
                    .put("turnOffset", turnOffset);
        }
        for (Approval approval : approvals) {
            json.withArrayProperty("approvals")
                    .addObject()
                    .put("input", approval.inputId())
                    .set("request", approval.request().json());
        }
        for (Letter letter : outbox) {
            json.withArrayProperty("outbox")
                    .addObject()
                    .put("number", letter.number())
                    .put("to", letter.recipient())
                    .put("origin", Json.name(letter.origin()))
                    .put("text", letter.textId());
        }
        lettersReceived.forEach(json.putObject("lettersReceived")::put);
        return json;
    }

    private static ObjectNode write(Ticket ticket, ObjectNode json) {
        return json.put("id", ticket.id())
                .put("origin", Json.name(ticket.origin()))
                .put("sender", ticket.sender());
    }

    static Ledger fromJson(JsonNode json) throws IOException {
        Ledger ledger = new Ledger();
        try {
            ledger.read(json);
        } catch (IllegalArgumentException | ClassCastException e) {
            throw new IOException("The agent's stored state is damaged: " + e.getMessage(), e);
        }
        return ledger;
    }

    private void read(JsonNode json) {
        state = Json.constant(json, "state", AgentState.class);
        cause = Json.text(json, "cause");
        halted = json.path("halted").asBoolean();
        restarts = json.path("restarts").asInt();
        session = json.path("session").textValue();
        sessionProven = json.path("sessionProven").asBoolean();
        conversationStart = json.path("conversationStart").asLong();
        handOverId = json.path("handOver").textValue();
        overThreshold = json.path("overThreshold").asBoolean();
        lettersSent = json.path("lettersSent").asLong();
        openDelegations = json.path("openDelegations").asInt();
        delegationsSinceRequest = json.path("delegationsSinceRequest").asInt();
        meter = ContextMeter.fromJson(json.path("context"));
        queue.addAll(Json.list(json, "queue", Ledger::ticket));
        if (json.has("turn")) {
            JsonNode open = json.path("turn");
            turn = ticket(open);
            turnProgressed = open.path("progressed").asBoolean();
            turnCut = open.path("cut").asBoolean();
            turnLostSession = open.path("lostSession").asBoolean();
            interrupting = open.path("interrupting").asBoolean();
        }
        if (json.has("process")) {
            JsonNode process = json.path("process");
            launch = new Launch(
                    Json.text(process, "name"),
                    process.path("resumed").textValue(),
                    process.path("probe").asBoolean());
            inputs = process.path("inputs").asInt();
            turnOffset = process.path("turnOffset").asLong();
        }
        for (JsonNode approval : json.path("approvals")) {
            approvals.add(new Approval(
                    (AgentEvent.ApprovalRequested) AgentEvent.fromJson(approval.path("request")),
                    Json.text(approval, "input")));
        }
        for (JsonNode letter : json.path("outbox")) {
            outbox.add(new Letter(
                    letter.path("number").asLong(),
                    Json.text(letter, "to"),
                    Json.constant(letter, "origin", TurnOrigin.class),
                    Json.text(letter, "text")));
        }
        json.path("lettersReceived").forEachEntry((sender, number) -> lettersReceived.put(sender, number.asLong()));
    }

    private static Ticket ticket(JsonNode json) {
        return new Ticket(
                Json.text(json, "id"),
                Json.constant(json, "origin", TurnOrigin.class),
                json.path("sender").textValue());
    }
}
