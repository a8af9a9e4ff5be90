package dev.tandem.engine.serve;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.SeenRequest;
import java.util.List;

/** The scripted model. The first word of the user's message says what it does. */
final class Actor implements Script {
    @Override
    public Reply reply(SeenRequest request) {
        List<Message> messages = request.messages();
        List<ToolResultPart> results = messages.get(messages.size() - 1).toolResults();
        if (!results.isEmpty()) {
            return Reply.text("The tool said: " + results.get(0).output());
        }
        String prompt = request.userText().lines().findFirst().orElse("");
        String rest = prompt.substring(prompt.indexOf(' ') + 1);
        ObjectNode arguments = JsonNodeFactory.instance.objectNode();
        return switch (prompt.split(" ", 2)[0]) {
            case "write" ->
                Reply.call(
                        "write",
                        arguments.put("path", rest).put("content", "hello\n").toString());
            case "read" -> Reply.call("read", arguments.put("path", rest).toString());
            case "find" ->
                Reply.call("repo_symbol", arguments.put("query", rest).toString());
            case "delegate" ->
                Reply.call(
                        "task",
                        arguments.put("agent", "general").put("prompt", rest).toString());
            case "stall" -> Reply.text("Thinking it over").thenFallSilent();
            case "both" ->
                Reply.call("write", "{\"path\": \"both.txt\", \"content\": \"x\"}")
                        .andCall("bash", "{\"command\": \"echo ran > ran.txt\"}");
            case "long" ->
                Reply.call("read", arguments.put("path", rest).toString())
                        .andCall(
                                "write",
                                arguments
                                        .put("path", rest)
                                        .put("content", "kept\n" + "a new line\n".repeat(120))
                                        .toString());
            case "plan" ->
                Reply.call("todo", "{\"items\": [{\"text\": \"Weigh it\", \"done\": true}, {\"text\": \"Ship it\"}]}");
            case "truncate" -> Reply.text("Half of an").withFinishReason(FinishReason.TRUNCATED);
            case "unauthorized" -> Reply.httpError(401, "Bad key");
            case "fail" -> Reply.httpError(400, "No such model");
            default -> Reply.text("You said: " + prompt);
        };
    }
}
