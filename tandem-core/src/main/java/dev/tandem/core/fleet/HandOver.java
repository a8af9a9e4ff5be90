package dev.tandem.core.fleet;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.text.Tags;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Window;
import dev.tandem.core.window.WindowRequest;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the text that carries a snapshot's conversation into a fresh session. */
final class HandOver {
    private static final int MIN_TOKENS = 500;
    private static final int MAX_TOKENS = 200_000;
    private static final int TOKENS_PER_LISTED_FILE = 100;

    private HandOver() {}

    static String write(Snapshot snapshot, Window window, int budgetTokens) {
        if (budgetTokens < MIN_TOKENS || budgetTokens > MAX_TOKENS) {
            throw new IllegalArgumentException("A hand-over may take from %d to %d tokens, not %d"
                    .formatted(MIN_TOKENS, MAX_TOKENS, budgetTokens));
        }
        // A window never cuts the last request, so none may be longer than a small part of the budget.
        List<Message> history = snapshot.conversation().stream()
                .map(message -> message.role() == Role.USER
                        ? Message.user(Clip.counted(message.text(), budgetTokens / 4))
                        : message)
                .toList();
        int listed = budgetTokens / TOKENS_PER_LISTED_FILE;
        // The window counts messages, and the text adds a frame and labels, so the window also checks the whole.
        for (int room = budgetTokens; room >= MIN_TOKENS / 10 && !history.isEmpty(); room -= room / 8) {
            try {
                String text = render(snapshot, listed, fit(window, room, history));
                fit(window, budgetTokens, List.of(Message.user(text)));
                return text;
            } catch (BudgetExceededException tooLong) {
                listed -= listed / 8;
            }
        }
        List<Message> lastWords = history.stream()
                .filter(message -> !message.text().isEmpty())
                .reduce((earlier, later) -> later)
                .map(last -> Message.of(last.role(), List.of(TextPart.of(Clip.counted(last.text(), budgetTokens / 4)))))
                .stream()
                .toList();
        return render(snapshot, 0, lastWords);
    }

    private static List<Message> fit(Window window, int tokens, List<Message> history) {
        return window.build(WindowRequest.builder(tokens)
                        .answerTokens(0)
                        .history(history)
                        .build())
                .request()
                .messages();
    }

    private static String render(Snapshot snapshot, int maxFiles, List<Message> messages) {
        StringBuilder text = new StringBuilder(
                "You take over from an earlier session. This is a record of it, not a new request.\n");
        List<String> files = snapshot.files();
        if (!files.isEmpty()) {
            text.append("It changed %d files".formatted(files.size())).append(maxFiles == 0 ? "" : ", among them: ");
            text.append(files.stream().limit(maxFiles).collect(Collectors.joining(", ")))
                    .append('\n');
        }
        for (Message message : messages) {
            if (!message.text().isEmpty()) {
                text.append(message.role() == Role.USER ? "\nUser: " : "\nAgent: ")
                        .append(message.text());
            }
            message.toolCalls()
                    .forEach(call -> text.append("\nCall: ")
                            .append(call.name())
                            .append(' ')
                            .append(call.argumentsJson()));
            message.toolResults()
                    .forEach(result -> text.append(result.isError() ? "\nError: " : "\nResult: ")
                            .append(result.output()));
        }
        // What a tool printed must not end the record, and go on as if it were the user.
        return Tags.around("hand-over", text.toString());
    }
}
