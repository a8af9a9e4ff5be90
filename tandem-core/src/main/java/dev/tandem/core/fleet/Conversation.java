package dev.tandem.core.fleet;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns an agent's events into messages in which every tool call is followed by its result. */
final class Conversation {
    private final List<Message> messages = new ArrayList<>();
    private final List<Part> said = new ArrayList<>();
    private final Map<String, ToolResultPart> results = new LinkedHashMap<>();

    /** The unique ids of the open calls, by the program's own ids, which start again in each process. */
    private final Map<String, String> open = new HashMap<>();

    private Conversation() {}

    static boolean includes(AgentEvent event) {
        return event.parentCallId().isEmpty()
                && (event instanceof AgentEvent.TurnStarted
                        || event instanceof AgentEvent.Text
                        || event instanceof AgentEvent.ToolStarted
                        || event instanceof AgentEvent.ToolFinished);
    }

    static List<Message> of(Stream<AgentEvent> events) {
        Conversation conversation = new Conversation();
        events.forEach(conversation::add);
        conversation.flush();
        return List.copyOf(conversation.messages);
    }

    private void add(AgentEvent event) {
        if (event instanceof AgentEvent.TurnStarted turn && !turn.text().isEmpty()) {
            flush();
            messages.add(Message.user(turn.text()));
        } else if (event instanceof AgentEvent.Text text) {
            say(TextPart.of(text.text()));
        } else if (event instanceof AgentEvent.ToolStarted call) {
            String id = "call_" + call.sequence();
            say(ToolCallPart.of(id, call.tool(), call.argumentsJson()));
            open.put(call.callId(), id);
            results.put(id, ToolResultPart.error(id, "The tool had not finished"));
        } else if (event instanceof AgentEvent.ToolFinished result) {
            String id = open.remove(result.callId());
            if (id != null) {
                String output = result.output();
                results.put(id, result.isError() ? ToolResultPart.error(id, output) : ToolResultPart.of(id, output));
            }
        }
    }

    private void say(Part part) {
        if (!results.isEmpty() && open.isEmpty()) {
            flush();
        }
        said.add(part);
    }

    private void flush() {
        if (!said.isEmpty()) {
            if (messages.isEmpty()) {
                messages.add(Message.user("[The start of this turn was not kept.]"));
            }
            messages.add(Message.of(Role.ASSISTANT, said));
        }
        if (!results.isEmpty()) {
            messages.add(Message.of(Role.TOOL, List.copyOf(results.values())));
        }
        said.clear();
        results.clear();
        open.clear();
    }
}
