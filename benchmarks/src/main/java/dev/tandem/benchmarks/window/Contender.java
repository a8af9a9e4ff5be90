package dev.tandem.benchmarks.window;

import dev.langchain4j.data.message.ChatMessage;
import dev.tandem.core.message.Message;
import java.util.List;

/** A way to keep one conversation within a window. Only {@link #turn} is timed. */
interface Contender {
    /** Takes in new messages, which are given in both libraries' forms, and works out what to send. */
    void turn(List<Message> ours, List<ChatMessage> theirs);

    /** What the latest turn would send, system prompt first. */
    List<ChatMessage> payload();
}
