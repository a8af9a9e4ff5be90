package dev.tandem.core.run.internal.recap;

import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.core.tool.internal.RecordJson;
import java.util.List;
import java.util.Optional;

/** {@code todo}: the agent's list of steps. It keeps no state, because the list is its latest call in the session's log. */
public final class TodoTool {
    static final String NAME = "todo";

    private static final int MAX_OPEN_ITEMS = 50;
    private static final int MAX_ITEM_CHARS = 300;

    public static final Tool TOOL = Tools.readOnly(
            NAME,
            "Replaces your to-do list, for work of many steps. Open items outlast the context window.",
            Arguments.class,
            arguments -> "Open items: " + arguments.open().size() + ".");

    record Item(String text, Optional<Boolean> done) {}

    record Arguments(List<Item> items) {
        List<String> open() {
            List<String> open = items.stream()
                    .filter(item -> !item.done().orElse(false))
                    .map(Item::text)
                    .toList();
            if (open.size() > MAX_OPEN_ITEMS || open.stream().anyMatch(text -> text.length() > MAX_ITEM_CHARS)) {
                throw new IllegalArgumentException("The list may have %d open items, of %d characters each"
                        .formatted(MAX_OPEN_ITEMS, MAX_ITEM_CHARS));
            }
            return open;
        }
    }

    private TodoTool() {}

    /** The open items that a call set. Empty if it is not this tool's, as when the host has a {@code todo} of its own. */
    static Optional<List<String>> openItems(ToolCallPart call) {
        if (!call.name().equalsIgnoreCase(NAME)) {
            return Optional.empty();
        }
        try {
            return Optional.of(RecordJson.read(Arguments.class, call.argumentsJson(), Optional.empty())
                    .open());
        } catch (IllegalArgumentException otherArguments) {
            return Optional.empty();
        }
    }
}
