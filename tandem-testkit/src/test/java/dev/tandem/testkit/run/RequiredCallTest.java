package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequiredCallTest {
    private static final RunRequest REQUIRED = RunRequest.of("Go").withToolChoice(ToolChoice.REQUIRED);

    private final List<ToolChoice> choices = new ArrayList<>();

    private RunResult run(RunRequest request, Reply... replies) throws InterruptedException {
        Model script = ScriptedModel.of(replies);
        Model model = (asked, listener) -> {
            choices.add(asked.toolChoice());
            return script.call(asked, listener);
        };
        try (Tandem tandem = Tandem.builder(model).tool(ECHO).build()) {
            return tandem.run(request);
        }
    }

    @Test
    void onlyTheFirstAnswerMustCallATool() throws Exception {
        assertThat(run(REQUIRED, Reply.call("echo", Runs.text("a")), DONE).isCompleted())
                .isTrue();
        assertThat(choices).containsExactly(ToolChoice.REQUIRED, ToolChoice.AUTO);
    }

    @Test
    void aModelThatIgnoresTheChoiceFailsTheRun() throws Exception {
        RunResult result = run(REQUIRED, DONE);
        assertThat(result.reason()).isEqualTo(StopReason.MODEL_ERROR);
        assertThat(result.detail()).contains("the model made none");
    }

    @Test
    void aRunWithNoToolsNeverReachesTheModel() throws Exception {
        assertThat(run(REQUIRED.withOnlyTools(List.of()), DONE).detail()).contains("has no tools");
        assertThat(choices).isEmpty();
    }
}
