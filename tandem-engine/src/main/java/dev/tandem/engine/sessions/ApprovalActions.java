package dev.tandem.engine.sessions;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.PendingApproval;
import dev.tandem.core.session.SessionStore;
import dev.tandem.engine.support.Terminal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The actions of {@code sessions} that list and answer stored questions. */
record ApprovalActions(SessionStore store, CommandSpec spec, boolean json) {
    static final List<String> NAMES = List.of("approvals", "approve", "deny");

    void run(List<String> words) {
        Terminal terminal = new Terminal(spec);
        switch (words.get(0) + " " + words.size()) {
            case "approvals 1" -> list(terminal);
            case "approve 2" -> answer(words.get(1), PendingApproval::allow, terminal);
            case "deny 2" -> answer(words.get(1), question -> question.deny(""), terminal);
            case "deny 3" -> answer(words.get(1), question -> question.deny(words.get(2)), terminal);
            default ->
                throw new ParameterException(
                        spec.commandLine(),
                        "Expected approvals, approve APPROVAL or deny APPROVAL [NOTE], not: "
                                + String.join(" ", words));
        }
    }

    private void list(Terminal terminal) {
        List<PendingApproval> open = PendingApproval.list(store);
        if (json) {
            terminal.json(Map.of(
                    "approvals", open.stream().map(ApprovalActions::toJson).toList()));
            return;
        }
        // The whole call is shown, with nothing hidden in it, since this is what a person approves.
        open.forEach(question -> terminal.say(Terminal.exact("%s in session %s, until %s: %s %s"
                .formatted(
                        question.id(),
                        question.sessionId(),
                        question.expires(),
                        question.call().name(),
                        question.call().argumentsJson()))));
    }

    private static ObjectNode toJson(PendingApproval question) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", question.id())
                .put("session_id", question.sessionId())
                .put("agent", question.agent())
                .put("tool", question.call().name())
                .put("arguments", question.call().argumentsJson())
                .put("reason", question.reason())
                .put("requested", question.requested().toString())
                .put("expires", question.expires().toString());
    }

    private void answer(String id, Predicate<PendingApproval> answer, Terminal terminal) {
        PendingApproval answered = PendingApproval.list(store).stream()
                .filter(question -> question.id().equals(id) && answer.test(question))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No approval '%s' is open. It may have been answered, or have expired.".formatted(id)));
        terminal.complain("Answered. If the run was cut off, go on with: tandem-engine run --resume --session "
                + answered.sessionId());
    }
}
