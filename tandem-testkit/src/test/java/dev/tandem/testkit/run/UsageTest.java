package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.first;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every token that a provider reported counts, whether or not an answer came of it. */
@Timeout(60)
class UsageTest {
    private static final Usage REPORTED = Usage.of(50_000, 1);

    /** Reports usage, breaks off, and answers at the second attempt. */
    private static final Model RETRIES = (request, listener) -> {
        listener.onUsage(Usage.of(50_000, 0));
        listener.onUsage(REPORTED);
        listener.onRetry("The stream broke", Duration.ZERO);
        Thread.sleep(1);
        listener.onUsage(REPORTED);
        return ModelResponse.of(Message.assistant("Done")).withUsage(REPORTED);
    };

    @Test
    void aFailedCallCounts() {
        Run run = finished(
                Tandem.builder(ScriptedModel.of(DONE.withUsage(REPORTED).thenDisconnect())));

        assertThat(run.result().join())
                .returns(StopReason.MODEL_ERROR, RunResult::reason)
                .returns(REPORTED, RunResult::usage)
                .returns(0, RunResult::steps);
    }

    @Test
    void eachAttemptCountsOnce() {
        Run run = finished(Tandem.builder(RETRIES));

        assertThat(run.result().join())
                .returns(REPORTED.plus(REPORTED), RunResult::usage)
                .returns(1, RunResult::steps);
        assertThat(events(run, RunEvent.UsageReported.class))
                .map(RunEvent.UsageReported::usage)
                .containsExactly(REPORTED, REPORTED);
    }

    @Test
    void theTokenLimitStopsARetry() {
        Run run = finished(Tandem.builder(RETRIES).limits(Limits.standard().withTokens(40_000)));

        assertThat(run.result().join())
                .returns(StopReason.TOKEN_LIMIT, RunResult::reason)
                .returns(REPORTED, RunResult::usage);
    }

    @Test
    void aCancelledSubagentCountsForItsLead() throws InterruptedException {
        Reply delegate = call("task", "{'agent':'explore','prompt':'Look'}").withUsage(Usage.of(100, 5));
        ScriptedModel model =
                ScriptedModel.of(delegate, DONE.withUsage(REPORTED).thenFallSilent());
        try (Tandem tandem = Tandem.builder(model).tool(ECHO).build()) {
            Run lead = tandem.start(RunRequest.of("Go"));
            Run child = first(lead, RunEvent.SubagentStarted.class).child();
            first(child, RunEvent.TextDelta.class);

            lead.cancel();

            assertThat(child.await().usage()).isEqualTo(REPORTED);
            assertThat(lead.await().usage()).isEqualTo(REPORTED.plus(Usage.of(100, 5)));
        }
    }
}
