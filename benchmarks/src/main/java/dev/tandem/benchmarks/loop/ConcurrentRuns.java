package dev.tandem.benchmarks.loop;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.message.Message;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.NewSession;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds many runs in flight at once, each with a long history of its own, in whatever heap this JVM was given. */
public final class ConcurrentRuns {
    private static final int EARLIER_TURNS = 20;
    private static final int LINES_AN_ANSWER = 60;

    private ConcurrentRuns() {}

    /** The arguments are the server's URL and the number of runs. */
    public static void main(String[] args) throws InterruptedException {
        int count = Integer.parseInt(args[1]);
        try (Tandem tandem = Client.tandem(args[0]).build()) {
            for (int i = 0; i < count; i++) {
                tandem.sessions().create(NewSession.of(Agents.DEFAULT).withId("s" + i), history(i));
            }
            long started = System.nanoTime();
            List<Run> runs = IntStream.range(0, count)
                    .mapToObj(i -> tandem.start(RunRequest.of(Server.CROWD).inSession("s" + i)))
                    .toList();
            long tokens = 0;
            for (Run run : runs) {
                RunResult result = run.await();
                if (!result.toString().equals(Server.ANSWER)) {
                    throw new IllegalStateException(run + " went wrong: " + result);
                }
                tokens += result.usage().inputTokens() / result.steps();
            }
            System.out.printf(
                    Locale.ROOT,
                    "%d runs at once, of %,d tokens a request, all completed in %.1f s in a heap of %d MB%n",
                    count,
                    tokens / count,
                    (System.nanoTime() - started) / 1e9,
                    Runtime.getRuntime().maxMemory() >> 20);
        }
    }

    private static List<Message> history(int session) {
        return IntStream.range(0, EARLIER_TURNS)
                .boxed()
                .flatMap(turn -> Stream.of(
                        Message.user("Question " + turn),
                        Message.assistant(session + "/" + turn + ": "
                                + "One line of an earlier answer, which is of ordinary length.\n"
                                        .repeat(LINES_AN_ANSWER))))
                .toList();
    }
}
