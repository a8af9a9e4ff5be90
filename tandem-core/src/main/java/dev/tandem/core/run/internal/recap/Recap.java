package dev.tandem.core.run.internal.recap;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a session's first messages come to: its requests, the files changed and the open to-do items. It depends on those
 * messages alone, so it is the same after a restart, in a fork and on another machine. Immutable.
 *
 * @param end the position after the last message that it covers
 * @param requests the user's first message and latest few
 * @param changed files, and folders that stand for files, the latest last
 * @param openCalls the calls of the latest answer, by id, whose results may follow
 */
public record Recap(
        long end,
        List<Request> requests,
        List<String> changed,
        List<String> todo,
        Map<String, ToolCallPart> openCalls) {
    public static final Recap EMPTY = new Recap(0, List.of(), List.of(), List.of(), Map.of());

    static final int MAX_REQUEST_CHARS = 8000;

    /** Enough for five besides the first, when the window keeps the latest itself. */
    private static final int KEPT_REQUESTS = 7;

    /** A message from the user, with its middle left out if it is long. */
    public record Request(long position, String text) {}

    /** This, and the messages that follow it. */
    public Recap plus(List<Message> messages) {
        List<Request> asked = new ArrayList<>(requests);
        Set<String> files = new LinkedHashSet<>(changed);
        Map<String, ToolCallPart> calls = new HashMap<>(openCalls);
        List<String> open = todo;
        long position = end;
        for (Message message : messages) {
            if (message.role() == Role.USER && !message.text().isBlank()) {
                asked.add(new Request(position, Clip.counted(message.text(), MAX_REQUEST_CHARS)));
                if (asked.size() > KEPT_REQUESTS) {
                    asked.remove(1);
                }
            } else if (message.role() == Role.ASSISTANT) {
                calls.clear();
                message.toolCalls().forEach(call -> calls.put(call.id(), call));
            }
            for (ToolResultPart result : message.toolResults()) {
                ToolCallPart call = calls.remove(result.callId());
                if (call != null) {
                    for (String file : ChangedFiles.in(call.name(), result.output())) {
                        files.remove(file);
                        files.add(file);
                    }
                    open = result.isError() ? open : TodoTool.openItems(call).orElse(open);
                }
            }
            position++;
        }
        return new Recap(position, List.copyOf(asked), List.copyOf(files), open, Map.copyOf(calls));
    }
}
