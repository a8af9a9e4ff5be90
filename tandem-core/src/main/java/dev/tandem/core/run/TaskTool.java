package dev.tandem.core.run;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.AgentException;
import dev.tandem.core.agent.AgentMode;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.internal.RecordTool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code task}: runs a subagent in a child session, and gives back its last answer. */
final class TaskTool {
    static final String NAME = "task";

    private static final int MAX_DESCRIPTION_CHARS = 300;

    record Arguments(
            String agent,

            @Description("The whole task: the agent sees nothing else")
            String prompt) {}

    private final Member parent;
    private final SpawnPolicy policy;

    private TaskTool(Member parent) {
        this.parent = parent;
        this.policy = parent.setup.spawnPolicy;
    }

    /** The tool, unless there is nobody whom this agent could start. */
    static Optional<Tool> create(Member parent) {
        if (!parent.authority.offers(NAME)) {
            return Optional.empty();
        }
        TaskTool tool = new TaskTool(parent);
        List<Agent> startable = parent.team.roster.agents().list().stream()
                .filter(tool::mayStart)
                .toList();
        String menu = startable.stream()
                .map(agent -> "\n- " + agent.name() + ": " + Clip.head(agent.description(), MAX_DESCRIPTION_CHARS))
                .collect(Collectors.joining());
        return startable.isEmpty()
                ? Optional.empty()
                : Optional.of(RecordTool.of(
                        NAME,
                        "Hands a task to another agent. Several calls in one answer run at once. Agents:" + menu,
                        Arguments.class,
                        (arguments, call) -> tool.run(arguments)));
    }

    /** The tool for a call that had started when its run was cut off. It goes on with that subagent, and starts none. */
    static Tool rejoining(Member parent) {
        return RecordTool.of(NAME, "", Arguments.class, (arguments, request) -> new TaskTool(parent).rejoin(arguments));
    }

    private ToolResult rejoin(Arguments arguments) throws InterruptedException {
        Agent agent = parent.team.roster.agents().subagent(arguments.agent());
        Message prompt = Message.user(arguments.prompt());
        Optional<RunRecord> child = parent.journal.takeSubagent(agent.name(), prompt);
        if (child.isEmpty() || !mayStart(agent)) {
            return ToolResult.error(Transcript.INTERRUPTED);
        }
        StoredRun run = child.get().stored;
        if (child.get().isUnfinished()) {
            return outcome(parent.setup.launcher.resumeChild(parent, agent, isWider(agent), run, prompt));
        }
        String text = parent
                .setup
                .sessions
                .read(run.sessionId(), run.progress().step().position(), 1)
                .stream()
                .map(StoredMessage::message)
                .filter(message -> message.role() == Role.ASSISTANT)
                .map(Message::text)
                .collect(Collectors.joining());
        StopReason reason = child.get().reason().orElse(StopReason.CANCELLED);
        return outcome(
                run.sessionId(),
                run.id(),
                new RunResult(
                        reason, run.detail(), text, run.steps(), child.get().usage()));
    }

    private boolean isWider(Agent agent) {
        return policy.decide(parent.agent.name(), agent.name()) == SpawnPolicy.Decision.ALLOW_WIDER;
    }

    private boolean mayStart(Agent agent) {
        return agent.mode() != AgentMode.PRIMARY
                && policy.decide(parent.agent.name(), agent.name()) != SpawnPolicy.Decision.DENY
                && !parent.authority.denies(NAME, agent.name());
    }

    private ToolResult run(Arguments arguments) throws InterruptedException {
        Agent agent;
        try {
            agent = parent.team.roster.agents().subagent(arguments.agent());
        } catch (AgentException e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
        RunRequest request = RunRequest.of(arguments.prompt());
        if (!mayStart(agent)) {
            return ToolResult.error(
                    "Denied: the agent '%s' may not start '%s'.".formatted(parent.agent.name(), agent.name()));
        }
        if (parent.depth >= policy.maxDepth) {
            return ToolResult.error(
                    "Denied: subagents may be only %d levels deep. Do the task yourself.".formatted(policy.maxDepth));
        }
        if (parent.team.spawned.incrementAndGet() > policy.maxAgents) {
            return ToolResult.error("Denied: this team has started its %d subagents. Do the task yourself."
                    .formatted(policy.maxAgents));
        }
        return outcome(parent.setup.launcher.startChild(parent, agent, isWider(agent), request.prompt));
    }

    private static ToolResult outcome(Run child) throws InterruptedException {
        return outcome(child.sessionId(), child.id(), await(child));
    }

    private static ToolResult outcome(String sessionId, String runId, RunResult result) {
        String metadata = JsonNodeFactory.instance
                .objectNode()
                .put("session_id", sessionId)
                .put("run_id", runId)
                .toString();
        return (result.isCompleted()
                        ? ToolResult.of(result.text())
                        : ToolResult.error("The subagent did not finish. " + result + "\n" + result.text()))
                .withMetadata(metadata);
    }

    /** Waits for the child even when interrupted, so that no run ends before its descendants. */
    private static RunResult await(Run child) throws InterruptedException {
        try {
            return child.awaitResult(Duration.ofNanos(Long.MAX_VALUE)).orElseThrow();
        } catch (InterruptedException e) {
            child.cancel();
            child.result().join();
            throw e;
        }
    }
}
