package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedAnswerTest {
    record Fix(String summary, int risk) {
        Fix {
            if (risk > 5) {
                throw new IllegalArgumentException("risk is at most 5");
            }
        }
    }

    private static final String JSON = "{\"summary\":\"a {b}\",\"risk\":2}";

    private static RunResult run(ScriptedModel model) throws InterruptedException {
        try (Tandem tandem = Tandem.builder(model).build()) {
            return tandem.run(RunRequest.of("Go").withAnswer(Fix.class));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "Here it is: %s.", "I changed f() {}.\r\n```json\r\n%s\r\n```\r\nThat is {all}."})
    void readsTheObjectWhateverIsAroundIt(String form) throws InterruptedException {
        RunResult result = run(ScriptedModel.of(Reply.text(form.formatted(JSON))));
        assertThat(result.answer(Fix.class)).contains(new Fix("a {b}", 2));
        assertThat(result.text()).isEqualTo(JSON);
    }

    @Test
    void tellsTheModelWhatDoesNotFit() throws InterruptedException {
        ScriptedModel model = ScriptedModel.of(
                Reply.text("} {"), Reply.text("{\"risk\":1}"), Reply.text(JSON.replace('2', '9')), Reply.text(JSON));
        assertThat(run(model).answer(Fix.class)).isPresent();
        assertThat(model.requests().get(3).messages().toString())
                .containsSubsequence("not a valid JSON object", "[summary]", "risk is at most 5");
    }

    @Test
    void anAnswerThatNeverFitsEndsTheRunWithTheReason() throws InterruptedException {
        RunResult result = run(ScriptedModel.of(request -> DONE));
        assertThat(result)
                .hasToString("INVALID_ANSWER: 4 answers in a row did not fit. The last: it is not a valid JSON object");
        assertThat(result.answer(Fix.class)).isEmpty();
    }

    @Test
    void subagentsAnswerInProse() throws InterruptedException {
        ScriptedModel model =
                ScriptedModel.of(call("task", "{'agent':'general','prompt':'Look'}"), DONE, Reply.text(JSON));
        assertThat(run(model).isCompleted()).isTrue();
        assertThat(model.requests())
                .extracting(request -> request.system().contains("\"risk\""))
                .containsExactly(true, false, true);
    }

    @Test
    void refusesASchemaThatIsNotAnObjects() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RunRequest.of("Go").withAnswerSchema("{\"type\":\"array\"}"))
                .withMessage("The answer's schema is broken: its type must be \"object\"");
    }
}
