package dev.tandem.benchmarks.window;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.tandem.core.message.Message;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;

/** One contender's pass through the script, and the time that it takes. */
final class Trial {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Contender contender;
    private final Script script;
    private long cpuNanos;
    private long wallNanos;
    private int turns;

    Trial(Contender contender, long seed) {
        this.contender = contender;
        this.script = new Script(seed);
    }

    /** Plays a turn, and returns its new messages. */
    List<ChatMessage> turn() {
        List<Message> ours = script.nextTurn();
        List<ChatMessage> theirs = Peer.convert(ours);
        long cpu = THREADS.getCurrentThreadCpuTime();
        long wall = System.nanoTime();
        contender.turn(ours, theirs);
        wallNanos += System.nanoTime() - wall;
        cpuNanos += THREADS.getCurrentThreadCpuTime() - cpu;
        turns++;
        return theirs;
    }

    Score play(int count) {
        Score score = new Score();
        ChatMessage live = UserMessage.from("none yet");
        for (int i = 0; i < count; i++) {
            List<ChatMessage> added = turn();
            live = added.get(added.size() - 1) instanceof UserMessage request ? request : live;
            score.add(added, contender.payload(), live);
        }
        return score;
    }

    void restartClock() {
        cpuNanos = 0;
        wallNanos = 0;
        turns = 0;
    }

    double cpuMillisPerTurn() {
        return cpuNanos / 1e6 / turns;
    }

    double wallMillisPerTurn() {
        return wallNanos / 1e6 / turns;
    }
}
