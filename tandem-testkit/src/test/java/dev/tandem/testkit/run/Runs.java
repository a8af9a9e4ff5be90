package dev.tandem.testkit.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;

/** Short ways to script a run and to read what came of it. */
final class Runs {
    record Text(String text) {}

    static final Reply DONE = Reply.text("Done");
    static final Tool ECHO = Tools.readOnly("echo", "Echoes.", Text.class, Text::text);

    private Runs() {}

    /** A call whose JSON is written with single quotes. */
    static Reply call(String tool, String arguments) {
        return Reply.call(tool, arguments.replace('\'', '"'));
    }

    static String text(String text) {
        return "{\"text\":\"" + text + "\"}";
    }

    /** Waits for the end, and checks the grammar of the events. */
    static <E extends RunEvent> List<E> events(Run run, Class<E> kind) {
        List<RunEvent> all = new ArrayList<>();
        run.events().forEach(all::add);
        assertThat(all)
                .extracting(RunEvent::sequence)
                .isEqualTo(LongStream.range(0, all.size()).boxed().toList());
        assertThat(only(all, RunEvent.Started.class)).isEqualTo(all.subList(0, 1));
        assertThat(only(all, RunEvent.Finished.class)).isEqualTo(all.subList(all.size() - 1, all.size()));
        assertThat(only(all, RunEvent.ToolFinished.class)).hasSameSizeAs(only(all, RunEvent.ToolCalled.class));
        assertThat(only(all, RunEvent.ApprovalResolved.class))
                .hasSameSizeAs(only(all, RunEvent.ApprovalRequested.class));
        return only(all, kind);
    }

    private static <E> List<E> only(List<RunEvent> events, Class<E> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Waits for the first event of a kind. */
    static <E extends RunEvent> E first(Run run, Class<E> kind) {
        for (RunEvent event : run.events()) {
            if (kind.isInstance(event)) {
                return kind.cast(event);
            }
        }
        throw new AssertionError(
                "No " + kind.getSimpleName() + " before " + run.result().join());
    }

    /** The stored results of the run's session. */
    static List<String> results(Tandem tandem, Run run) {
        events(run, RunEvent.class);
        return tandem.sessions().messages(run.sessionId(), 0).stream()
                .flatMap(message -> message.toolResults().stream())
                .map(result -> (result.isError() ? "error: " : "") + result.output())
                .toList();
    }

    /** Runs one prompt, and gives the tools' results. */
    static List<String> results(Tandem.Builder builder, RunRequest request) {
        try (Tandem tandem = builder.build()) {
            return results(tandem, tandem.start(request));
        }
    }

    static List<String> results(Tandem.Builder builder) {
        return results(builder, RunRequest.of("Go"));
    }

    /** Runs one prompt to its end. */
    static Run finished(Tandem.Builder builder) {
        try (Tandem tandem = builder.build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            events(run, RunEvent.class);
            return run;
        }
    }

    static String block() throws InterruptedException {
        new CountDownLatch(1).await();
        return "";
    }
}
