package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.model.Pricing;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.SessionStore;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RunRecordTest {
    private static final RunRequest GO = RunRequest.of("Go").inSession("s");
    private static final Reply ECHO = Reply.call("echo", Runs.text("a"));
    private static final Usage BILLED = Usage.of(10, 1).withCost(new BigDecimal("0.25"));

    private final SessionStore store = SessionStore.inMemory();

    private RunResult run(RunRequest request, Pricing pricing, Reply... replies) throws InterruptedException {
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(replies))
                .sessions(store)
                .tool(Runs.ECHO)
                .pricing(pricing)
                .build()) {
            return tandem.run(request);
        }
    }

    @Test
    void everyRunLeavesItsOutcomeCauseUsageAndCost() throws Exception {
        Pricing prices = Pricing.perMillionTokens(3, 15, 0.3, 3.75);
        RunResult first = run(
                GO,
                prices,
                ECHO.withUsage(Usage.of(1000, 100)),
                DONE.withUsage(Usage.of(2000, 10).withCache(1000, 400)));
        RunResult second = run(GO, prices, Reply.httpError(401, "Wrong key"));

        assertThat(first.usage().cost()).contains(new BigDecimal("0.00825"));
        List<RunRecord> records = RunRecord.list(store, "s");
        assertThat(records)
                .map(record -> record.reason().orElseThrow())
                .containsExactly(StopReason.COMPLETED, StopReason.MODEL_ERROR);
        assertThat(records).map(RunRecord::usage).containsExactly(first.usage(), second.usage());
        assertThat(records.get(1).detail()).contains("Wrong key");
        StringBuilder export = new StringBuilder();
        store.export("s", export);
        assertThat(export)
                .contains(
                        "\"reason\":\"completed\"", "\"cost_usd\":0.00825", "\"reason\":\"model_error\"", "Wrong key");

        assertThat(run(RunRequest.resume("s"), prices, DONE).text()).isEqualTo("Done");
    }

    @Test
    void theProvidersCostCountsWhereTheHostHasNoPrice() throws Exception {
        assertThat(run(GO, Pricing.NONE, ECHO.withUsage(BILLED), DONE.withUsage(BILLED))
                        .usage()
                        .cost())
                .contains(new BigDecimal("0.5"));
        assertThat(run(GO, (model, usage) -> Optional.of(BigDecimal.TEN), DONE.withUsage(BILLED))
                        .usage()
                        .cost())
                .contains(BigDecimal.TEN);
    }

    @Test
    void aCostThatIsPartlyUnknownIsUnknown() throws Exception {
        assertThat(run(GO, Pricing.NONE, ECHO.withUsage(BILLED), DONE, DONE)
                        .usage()
                        .cost())
                .isEmpty();
    }

    @Test
    void badPricesFailNoRun() throws Exception {
        assertThatThrownBy(() -> Pricing.perMillionTokens(-1, 1, 1, 1)).hasMessageContaining("not negative");

        RunResult result = run(GO, (model, usage) -> Optional.of(BigDecimal.ONE.negate()), DONE);

        assertThat(result.isCompleted()).isTrue();
        assertThat(result.usage().cost()).isEmpty();
    }
}
