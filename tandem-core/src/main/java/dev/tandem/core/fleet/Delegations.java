package dev.tandem.core.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An agent's part in a team: the tasks that it gives its workers and the reports that it sends its boss. Both go to its outbox in the
 * commit that ends the turn, so a crash can neither lose nor repeat one.
 */
final class Delegations {
    static final int MAX_OPEN = 16;
    static final int MAX_PER_REQUEST = 32;

    private static final int MAX_TASK_CHARS = 64_000;
    private static final int REPORTED_ANSWER_CHARS = 16_000;
    private static final int QUOTED_CHARS = 400;
    private static final Pattern FENCE = Pattern.compile("\\s*(`{3,}+|~{3,}+)([^`]*)");
    private static final String HOW_TO = """
            To hand out tasks, end your answer with one block like this for each. A member sees only its task. Its \
            result comes to you as a later message, so end your turn instead of waiting.
            ```delegation
            {"agent": "ID", "task": "What to do"}
            ```
            """;

    private static final String OWN_BRANCHES = """
            A member with its own branch works in a separate git worktree. It sees neither your uncommitted changes nor \
            the others', and its changes stay there until they are merged. Give it paths relative to its folder.
            """;

    private final AgentRecord agent;
    private final AgentStateWriter writer;
    private final StoredState stored;
    private final Supplier<List<AgentStatus>> team;

    Delegations(AgentRecord agent, AgentStateWriter writer, Supplier<List<AgentStatus>> team) {
        this.agent = agent;
        this.writer = writer;
        this.stored = writer.stored;
        this.team = team;
    }

    /** What a boss is told before each message. It goes in the prompt because teams change, and instructions cannot. */
    String roster() {
        List<AgentStatus> members = team.get();
        if (members.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder("<team>\nYou lead these agents:\n");
        for (AgentStatus member : members) {
            text.append("- %s: %s%s, %s, context %s, works in %s%s\n"
                    .formatted(
                            member.id(),
                            member.spec().name(),
                            member.spec()
                                    .className()
                                    .map(name -> " (" + name + ")")
                                    .orElse(""),
                            Json.name(member.state()),
                            member.context(),
                            FileNames.text(member.spec().directory()),
                            member.worktree()
                                    .map(own -> " on its own branch " + own.branch())
                                    .orElse("")));
        }
        if (members.stream().anyMatch(member -> member.worktree().isPresent())) {
            text.append(OWN_BRANCHES);
        }
        return text.append(HOW_TO).append("</team>\n\n").toString();
    }

    /** Only a request from the host or a boss renews the allowance, so a boss and its team cannot keep each other busy for ever. */
    void turnBegins(TurnOrigin origin) {
        if (origin == TurnOrigin.HOST || origin == TurnOrigin.TASK) {
            stored.delegationsSinceRequest = 0;
        }
    }

    void closeOne() {
        stored.openDelegations = Math.max(0, stored.openDelegations - 1);
    }

    /** Sends out the tasks in an answer, and tells the boss of those that were refused. */
    void dispatch(String answer) throws IOException {
        List<JsonNode> orders = new ArrayList<>();
        for (String block : blocks(answer)) {
            JsonNode json = LenientJson.parse(block);
            (json.isArray() ? json : List.of(json)).forEach(orders::add);
        }
        if (orders.isEmpty()) {
            return;
        }
        List<String> members = team.get().stream().map(AgentStatus::id).toList();
        if (members.isEmpty()) {
            writer.warn("Nothing was delegated: this agent has no team");
            return;
        }
        List<String> refusals = new ArrayList<>();
        for (JsonNode order : orders) {
            if (stored.delegationsSinceRequest >= MAX_PER_REQUEST) {
                writer.warn("Nothing more is delegated: one request may lead to %d tasks".formatted(MAX_PER_REQUEST));
                break;
            }
            stored.delegationsSinceRequest++;
            String worker = order.path("agent").asText().strip();
            String task = order.path("task").asText();
            Optional<String> refusal = refusal(worker, task, members);
            if (refusal.isPresent()) {
                refusals.add(refusal.get());
                writer.warn("A delegation was refused: " + refusal.get());
            } else {
                stored.openDelegations++;
                post(worker, TurnOrigin.TASK, task);
                writer.emit(Kind.DELEGATED).put("worker", worker).put("task", task);
            }
        }
        if (!refusals.isEmpty()) {
            writer.enqueue(
                    TurnOrigin.REPORT, null, "These delegations were refused:\n- " + String.join("\n- ", refusals));
        }
    }

    private Optional<String> refusal(String worker, String task, List<String> members) {
        if (worker.isEmpty() || task.isBlank()) {
            return Optional.of("a block must hold JSON with the texts \"agent\" and \"task\"");
        }
        if (!members.contains(worker)) {
            return Optional.of(
                    "'%s' is not in your team, which is %s".formatted(Clip.counted(worker, QUOTED_CHARS), members));
        }
        if (task.length() > MAX_TASK_CHARS) {
            return Optional.of("the task for %s is over %d characters".formatted(worker, MAX_TASK_CHARS));
        }
        if (stored.openDelegations >= MAX_OPEN) {
            return Optional.of("%d tasks are open, so the one for %s must wait".formatted(MAX_OPEN, worker));
        }
        return Optional.empty();
    }

    /** The bodies of the fenced blocks marked "delegation". One that is only quoted inside another is not among them. */
    private static List<String> blocks(String answer) {
        List<String> blocks = new ArrayList<>();
        String open = "";
        boolean wanted = false;
        StringBuilder body = new StringBuilder();
        for (String line : answer.lines().toList()) {
            Matcher fence = FENCE.matcher(line);
            boolean isFence = fence.matches();
            if (open.isEmpty() && isFence) {
                open = fence.group(1);
                wanted = fence.group(2).strip().equalsIgnoreCase("delegation");
                body.setLength(0);
            } else if (isFence
                    && fence.group(1).startsWith(open)
                    && fence.group(2).isBlank()) {
                if (wanted) {
                    blocks.add(body.toString());
                }
                open = "";
                wanted = false;
            } else if (wanted) {
                body.append(line).append('\n');
            }
        }
        if (wanted) {
            blocks.add(body.toString());
        }
        return blocks;
    }

    void report(String boss, String task, TurnOutcome outcome, String answer, String cause) throws IOException {
        String from = "%s (%s)".formatted(agent.id(), agent.spec().name());
        post(boss, TurnOrigin.REPORT, reportText(from, task, outcome, answer, cause));
    }

    /** Takes a delivery from the outbox. A task for an agent that is gone comes back as a report. */
    void delivered(StoredState.Delivery delivery, boolean arrived) throws IOException {
        stored.outbox.remove(delivery);
        if (!arrived && delivery.origin() == TurnOrigin.TASK) {
            closeOne();
            String task = writer.texts.get(delivery.textId());
            writer.enqueue(
                    TurnOrigin.REPORT,
                    delivery.recipient(),
                    reportText(delivery.recipient(), task, TurnOutcome.CANCELLED, "", "The agent no longer exists"));
        }
    }

    private static String reportText(String from, String task, TurnOutcome outcome, String answer, String cause) {
        return "Report from %s.\nTask: %s\nOutcome: %s%s%s"
                .formatted(
                        from,
                        Clip.counted(task, QUOTED_CHARS),
                        Json.name(outcome),
                        cause.isEmpty() ? "" : " (" + Clip.counted(cause, QUOTED_CHARS) + ")",
                        answer.isEmpty() ? "" : "\nAnswer:\n" + Clip.counted(answer, REPORTED_ANSWER_CHARS));
    }

    private void post(String recipient, TurnOrigin origin, String text) throws IOException {
        stored.outbox.add(new StoredState.Delivery(++stored.deliveriesSent, recipient, origin, writer.texts.put(text)));
    }
}
