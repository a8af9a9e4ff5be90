package dev.tandem.core.fleet;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.model.Usage;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that an agent did, or that happened to it. More kinds may be added, so give a test of the kind a default.
 *
 * <p>An agent's events are numbered from 1 without gaps, across restarts of its program and of the host. Each message
 * gets a {@link Queued}, then a {@link TurnStarted} unless it is cancelled first, then exactly one {@link TurnEnded}.
 * Turns never overlap.
 */
public abstract class AgentEvent {
    private final JsonNode json;

    private AgentEvent(JsonNode json) {
        this.json = json;
    }

    /** The kinds by their stored names, which are these in lower case. */
    enum Kind {
        STATE_CHANGED(StateChanged::new),
        QUEUED(Queued::new),
        TURN_STARTED(TurnStarted::new),
        TEXT_DELTA(TextDelta::new),
        TEXT_DISCARDED(TextDiscarded::new),
        TEXT(Text::new),
        TOOL_STARTED(ToolStarted::new),
        TOOL_FINISHED(ToolFinished::new),
        FILE_CHANGED(FileChanged::new),
        USAGE_REPORTED(UsageReported::new),
        CONTEXT_MEASURED(ContextMeasured::new),
        CONTEXT_THRESHOLD(ContextThreshold::new),
        APPROVAL_REQUESTED(ApprovalRequested::new),
        APPROVAL_RESOLVED(ApprovalResolved::new),
        SESSION_STARTED(SessionStarted::new),
        SESSION_LOST(SessionLost::new),
        RESTARTING(Restarting::new),
        DELEGATED(Delegated::new),
        WARNING(Warning::new),
        UNRECOGNIZED(Unrecognized::new),
        TURN_ENDED(TurnEnded::new);

        private static final Map<String, Kind> BY_NAME =
                Stream.of(values()).collect(Collectors.toMap(Json::name, kind -> kind));

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<JsonNode, AgentEvent> reader;

        Kind(Function<JsonNode, AgentEvent> reader) {
            this.reader = reader;
        }
    }

    /** A kind that a later version stored reads as {@link Unrecognized}. */
    static AgentEvent fromJson(JsonNode json) {
        return Kind.BY_NAME
                .getOrDefault(json.path("type").asText(), Kind.UNRECOGNIZED)
                .reader
                .apply(json);
    }

    public final String agentId() {
        return string("agent");
    }

    public final long sequence() {
        return json.path("seq").asLong();
    }

    /** When the fleet learnt of it. */
    public final Instant time() {
        return Instant.ofEpochMilli(json.path("time").asLong());
    }

    /** The kind's name, such as {@code turn_ended}. */
    public final String type() {
        return string("type");
    }

    /** The turn that it belongs to. */
    public final Optional<String> turnId() {
        return optional("turn");
    }

    /** If a sub-agent caused this, the tool call that started the sub-agent. */
    public final Optional<String> parentCallId() {
        return optional("parent");
    }

    /** The event as one line of JSON. Fields may be added, but none will change. */
    public final String toJson() {
        return json.toString();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AgentEvent that && toJson().equals(that.toJson());
    }

    @Override
    public final int hashCode() {
        return toJson().hashCode();
    }

    @Override
    public final String toString() {
        return toJson();
    }

    @JsonValue
    final JsonNode json() {
        return json;
    }

    final JsonNode field(String name) {
        return json.path(name);
    }

    final String string(String name) {
        return json.path(name).asText();
    }

    final Optional<String> optional(String name) {
        return Optional.ofNullable(json.path(name).textValue()).filter(text -> !text.isEmpty());
    }

    final <E extends Enum<E>> E constant(String name, Class<E> type) {
        return Enum.valueOf(type, string(name).toUpperCase(Locale.ROOT));
    }

    /** The agent has entered another state. */
    public static final class StateChanged extends AgentEvent {
        private StateChanged(JsonNode json) {
            super(json);
        }

        public AgentState state() {
            return constant("state", AgentState.class);
        }

        /** Why, if the state is {@link AgentState#ERROR}. */
        public Optional<String> cause() {
            return optional("cause");
        }
    }

    /** A message is safely stored, and waits for its turn. */
    public static final class Queued extends AgentEvent {
        private Queued(JsonNode json) {
            super(json);
        }

        public TurnOrigin origin() {
            return constant("origin", TurnOrigin.class);
        }
    }

    /** A turn begins. A restart continues it without another of these. */
    public static final class TurnStarted extends AgentEvent {
        private TurnStarted(JsonNode json) {
            super(json);
        }

        /** The message. Empty if the program began the turn itself. */
        public String text() {
            return string("text");
        }

        public TurnOrigin origin() {
            return constant("origin", TurnOrigin.class);
        }

        /** The boss that sent a task, or the worker that a report is from. */
        public Optional<String> senderId() {
            return optional("sender");
        }
    }

    /** A piece of text still being written. The {@link Text} that follows repeats it. Not all programs send these. */
    public static final class TextDelta extends AgentEvent {
        private TextDelta(JsonNode json) {
            super(json);
        }

        public String text() {
            return string("text");
        }
    }

    /** The deltas since the last {@link Text} are to be discarded, because the model's answer broke off. */
    public static final class TextDiscarded extends AgentEvent {
        private TextDiscarded(JsonNode json) {
            super(json);
        }
    }

    /** A whole block of the agent's text. */
    public static final class Text extends AgentEvent {
        private Text(JsonNode json) {
            super(json);
        }

        public String text() {
            return string("text");
        }
    }

    /** The agent calls a tool. */
    public static final class ToolStarted extends AgentEvent {
        private ToolStarted(JsonNode json) {
            super(json);
        }

        public String callId() {
            return string("call");
        }

        public String tool() {
            return string("tool");
        }

        /** The arguments as JSON text. Past the limit on tool text they are cut, and no longer parse. */
        public String argumentsJson() {
            return string("input");
        }
    }

    /** A tool's result. The main agent's calls each get one, even if the program dies. */
    public static final class ToolFinished extends AgentEvent {
        private ToolFinished(JsonNode json) {
            super(json);
        }

        public String callId() {
            return string("call");
        }

        public String output() {
            return string("output");
        }

        public boolean isError() {
            return field("error").asBoolean();
        }
    }

    /** A file has changed. What the program does not report, such as a shell's writes, is found as the turn ends. */
    public static final class FileChanged extends AgentEvent {
        private FileChanged(JsonNode json) {
            super(json);
        }

        /** Relative to the working directory, or absolute if it lies outside. */
        public String path() {
            return string("path");
        }

        public FileChange change() {
            return constant("change", FileChange.class);
        }
    }

    /** Tokens spent since the last such event, with their cost if the program gives it. Add them up for a total. */
    public static final class UsageReported extends AgentEvent {
        private UsageReported(JsonNode json) {
            super(json);
        }

        public Usage usage() {
            Usage tokens = Usage.of(field("input").asLong(), field("output").asLong())
                    .withCache(field("cacheRead").asLong(), field("cacheWrite").asLong());
            return field("cost").isNumber() ? tokens.withCost(field("cost").decimalValue()) : tokens;
        }
    }

    /** The context meter has moved. */
    public static final class ContextMeasured extends AgentEvent {
        private ContextMeasured(JsonNode json) {
            super(json);
        }

        public ContextMeter context() {
            return ContextMeter.fromJson(field("context"));
        }
    }

    /** The meter has reached the fleet's threshold. It fires again only after falling below it. */
    public static final class ContextThreshold extends AgentEvent {
        private ContextThreshold(JsonNode json) {
            super(json);
        }

        public ContextMeter context() {
            return ContextMeter.fromJson(field("context"));
        }
    }

    /** The program waits for {@link CliAgent#answer}. */
    public static final class ApprovalRequested extends AgentEvent {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        private ApprovalRequested(JsonNode json) {
            super(json);
        }

        public String approvalId() {
            return string("approval");
        }

        public String tool() {
            return string("tool");
        }

        /** The arguments as JSON text. Past the limit on tool text they are cut, and no longer parse. */
        public String argumentsJson() {
            return string("input");
        }
    }

    /** An approval was answered, or withdrawn and so not allowed. */
    public static final class ApprovalResolved extends AgentEvent {
        private ApprovalResolved(JsonNode json) {
            super(json);
        }

        public String approvalId() {
            return string("approval");
        }

        public boolean isAllowed() {
            return field("allowed").asBoolean();
        }
    }

    /** The program has named a new session. */
    public static final class SessionStarted extends AgentEvent {
        private SessionStarted(JsonNode json) {
            super(json);
        }

        public String sessionId() {
            return string("session");
        }
    }

    /** The program no longer has a session, so the agent has forgotten its conversation. */
    public static final class SessionLost extends AgentEvent {
        private SessionLost(JsonNode json) {
            super(json);
        }

        public String sessionId() {
            return string("session");
        }
    }

    /** The watchdog will restart the program and continue the turn. */
    public static final class Restarting extends AgentEvent {
        private Restarting(JsonNode json) {
            super(json);
        }

        /** From 1 to 3, or 0 if the program ended along with its host or machine, which does not count. */
        public int attempt() {
            return field("attempt").asInt();
        }

        public String cause() {
            return string("cause");
        }
    }

    /** A boss has handed a task to one of its team. */
    public static final class Delegated extends AgentEvent {
        private Delegated(JsonNode json) {
            super(json);
        }

        public String workerId() {
            return string("worker");
        }

        public String task() {
            return string("task");
        }
    }

    /** Something went wrong that does not end the turn. */
    public static final class Warning extends AgentEvent {
        private Warning(JsonNode json) {
            super(json);
        }

        public String message() {
            return string("text");
        }
    }

    /** A line of output that is not JSON, or of a type that the driver does not know. */
    public static final class Unrecognized extends AgentEvent {
        private Unrecognized(JsonNode json) {
            super(json);
        }

        public String line() {
            return string("line");
        }
    }

    /** The one outcome of a turn. */
    public static final class TurnEnded extends AgentEvent {
        private TurnEnded(JsonNode json) {
            super(json);
        }

        public TurnOutcome outcome() {
            return constant("outcome", TurnOutcome.class);
        }

        /** The agent's last text. It may be empty. */
        public String answer() {
            return string("answer");
        }

        /** Why the turn was not completed. */
        public Optional<String> cause() {
            return optional("cause");
        }
    }
}
