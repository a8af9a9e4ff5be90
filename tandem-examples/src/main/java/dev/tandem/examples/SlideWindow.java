package dev.tandem.examples;

import dev.tandem.context.SlidingWindow;
import dev.tandem.core.message.Message;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.Window;
import dev.tandem.core.window.WindowRequest;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The payload builder alone: a conversation that outgrows a small window, in a host with a loop of its own. */
public final class SlideWindow {
    private SlideWindow() {}

    public static void main(String[] args) {
        run(System.out);
    }

    static void run(PrintStream out) {
        Window window = SlidingWindow.forModel("gpt-4o");
        List<Message> history = new ArrayList<>();
        Cut cut = Cut.NONE;
        for (int turn = 1; turn <= 100; turn++) {
            history.add(Message.user("What is " + turn + " squared?"));
            Payload payload = window.build(WindowRequest.builder(1000)
                    .answerTokens(200)
                    .system("You do sums.")
                    .history(history)
                    .cut(cut)
                    .build());
            if (!payload.cut().equals(cut)) {
                out.println("Cut at turn " + turn + ": " + payload);
            }
            cut = payload.cut();

            // A real host sends payload.request() to its model here.
            history.add(Message.assistant("It is " + turn * turn + "."));
        }
        out.println("The history still has " + history.size() + " messages");
    }
}
