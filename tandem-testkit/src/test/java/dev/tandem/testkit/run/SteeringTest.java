package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.first;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SteeringTest {
    private final CountDownLatch sent = new CountDownLatch(1);

    private static Run started(Tandem tandem) {
        Run run = tandem.start(RunRequest.of("Go").inSession("s"));
        first(run, RunEvent.StepStarted.class);
        return run;
    }

    @Test
    void aMessageFollowsTheResultsOfTheCurrentStep() throws InterruptedException {
        ScriptedModel model = ScriptedModel.of(call("echo", "{'text':'a'}").thenPauseUntil(sent), DONE);
        try (Tandem tandem = Tandem.builder(model).tool(ECHO).build()) {
            Run run = started(tandem);
            assertThat(run.send("Use tabs")).isTrue();
            sent.countDown();
            run.await();
            assertThat(model.requests().get(1).messages())
                    .extracting(Message::role)
                    .containsExactly(Role.USER, Role.ASSISTANT, Role.TOOL, Role.USER);
            assertThat(run.send("Too late")).isFalse();
            assertThat(tandem.sessions().messages("s", 3))
                    .extracting(Message::text)
                    .containsExactly("Use tabs", "Done");
        }
    }

    @Test
    void aMessageDuringTheFinalAnswerIsAnswered() throws InterruptedException {
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(DONE.thenPauseUntil(sent), Reply.text("And that")))
                .build()) {
            Run run = started(tandem);
            run.send("One more thing");
            sent.countDown();
            assertThat(run.await()).hasToString("And that");
        }
    }

    @Test
    void refusesWhatItCannotDeliverAndKeepsTheRestWhenCancelled() throws InterruptedException {
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(DONE.thenPauseUntil(sent)))
                .contextWindow(4000)
                .build()) {
            Run run = started(tandem);
            assertThatIllegalArgumentException().isThrownBy(() -> run.send(" "));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> run.send("word ".repeat(5000)))
                    .withMessageStartingWith("The message is too long");
            for (int i = 0; i < 100; i++) {
                run.send("Note " + i);
            }
            assertThatIllegalStateException().isThrownBy(() -> run.send("One too many"));
            run.cancel();
            run.await();
            assertThat(tandem.sessions().messages("s", 1)).hasSize(100).endsWith(Message.user("Note 99"));
        }
    }
}
