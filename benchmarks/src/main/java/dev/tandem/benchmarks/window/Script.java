package dev.tandem.benchmarks.window;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** An endless, seeded coding conversation. A request leads to as many as eight tool rounds, then to an answer. */
final class Script {
    static final String SYSTEM = new Script(0).prose(400);

    private static final int MAX_ROUNDS = 8;

    private final List<String> words = List.of("""
            cache entry expire resize index query parser token stream buffer thread lock retry client server request \
            order invoice price user session config build test failure branch merge file path folder the a is when \
            after should not and of to in returns throws null empty list map key value""".split(" "));
    private final Random random;
    private int roundsLeft;
    private int calls;

    Script(long seed) {
        random = new Random(seed);
    }

    /** The messages that are added before the next call of the model: a round, or an answer and a new request. */
    List<Message> nextTurn() {
        if (roundsLeft > 0) {
            roundsLeft--;
            return round();
        }
        List<Message> messages = new ArrayList<>();
        if (calls++ > 0) {
            messages.add(Message.assistant(prose(60 + random.nextInt(300))));
        }
        messages.add(Message.user(prose(15 + random.nextInt(120))));
        roundsLeft = random.nextInt(MAX_ROUNDS + 1);
        return messages;
    }

    private List<Message> round() {
        List<Part> parts = new ArrayList<>(List.of(TextPart.of(prose(5 + random.nextInt(30)))));
        List<Message> messages = new ArrayList<>();
        for (int left = random.nextInt(5) == 0 ? 2 : 1; left > 0; left--) {
            String id = "call_" + calls++;
            parts.add(ToolCallPart.of(id, "read", "{\"path\":\"src/%s/%s.java\"}".formatted(word(), word())));
            // Most results are short, and a few are long.
            messages.add(Message.tool(ToolResultPart.of(id, code(1 + (int) (28 * random.nextExponential())))));
        }
        messages.add(0, Message.of(Role.ASSISTANT, parts));
        return messages;
    }

    private String word() {
        return words.get(random.nextInt(words.size()));
    }

    String prose(int count) {
        StringBuilder text = new StringBuilder(word());
        for (int i = 1; i < count; i++) {
            text.append(i % 14 == 0 ? ". " : " ").append(word());
        }
        return text.toString();
    }

    private String code(int lines) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines; i++) {
            text.append(
                    "    var %s = %s.%s(%s, %s);\n".formatted(word(), word(), word(), word(), random.nextInt(10_000)));
        }
        return text.toString();
    }
}
