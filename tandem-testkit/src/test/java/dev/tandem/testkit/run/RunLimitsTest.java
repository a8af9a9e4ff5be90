package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.results;
import static dev.tandem.testkit.run.Runs.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.run.Runs.Text;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLimitsTest {
    @Test
    void answerSize() {
        List<Integer> asked = new ArrayList<>();
        ScriptedModel scripted = ScriptedModel.of(request -> DONE);
        for (int window : List.of(200_000, 20_000)) {
            finished(Tandem.builder((request, listener) -> {
                        asked.add(request.maxOutputTokens().orElseThrow());
                        return scripted.call(request, listener);
                    })
                    .contextWindow(window));
        }

        assertThat(asked).containsExactly(16_000, 20_000 / 4);
    }

    record Bundle(String task, String path_scope, int budget_chars, int limit, List<String> required_files) {}

    @Test
    void plannersBundle(@TempDir Path workspace) {
        List<Bundle> asked = new ArrayList<>();

        results(
                Tandem.builder(ScriptedModel.of(DONE))
                        .workspace(workspace)
                        .contextWindow(200_000)
                        .tool(Tools.readOnly(
                                "repo.context_bundle", "", Bundle.class, bundle -> "" + asked.add(bundle))),
                RunRequest.of("Plan").withAgent("plan"));

        assertThat(asked).singleElement().returns(12, Bundle::limit).returns(16_000, Bundle::budget_chars);
    }

    @Test
    void readsAtOnce() {
        CyclicBarrier together = new CyclicBarrier(8);
        AtomicInteger working = new AtomicInteger();
        Reply calls = Reply.text("Reading");
        for (int i = 0; i < 3 * 8; i++) {
            calls = calls.andCall("get", text("" + i));
        }

        assertThat(results(Tandem.builder(ScriptedModel.of(calls, DONE))
                        .tool(Tools.readOnly("get", "", Text.class, text -> {
                            working.incrementAndGet();
                            together.await();
                            Thread.sleep(10);
                            return "" + working.getAndDecrement();
                        }))))
                .hasSize(3 * 8)
                .contains("8")
                .allMatch(seen -> Integer.parseInt(seen) <= 8);
    }

    /** The two waits are real, so they run side by side. */
    @Test
    void stuckToolsAndStores() {
        Semaphore never = new Semaphore(0);
        MemoryStore stuck = (MemoryStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {MemoryStore.class}, (proxy, method, arguments) -> {
                    never.acquireUninterruptibly();
                    return List.of();
                });
        long started = System.nanoTime();
        try {
            var withoutMemory = CompletableFuture.supplyAsync(
                    () -> finished(Tandem.builder(ScriptedModel.of(DONE)).memory(stuck)));
            List<String> results = results(Tandem.builder(ScriptedModel.of(Reply.call("stuck", text("")), DONE))
                    .limits(Limits.standard().withToolTime(Duration.ofMillis(500)))
                    .tool(Tools.readOnly("stuck", "", Text.class, text -> {
                        never.acquireUninterruptibly();
                        return "";
                    })));

            assertThat(results)
                    .singleElement()
                    .asString()
                    .contains("took more than")
                    .doesNotContain("was stopped");
            assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(Duration.ofSeconds(5));
            assertThat(withoutMemory.join().result().join().reason()).isEqualTo(StopReason.COMPLETED);
            assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(Duration.ofSeconds(10));
        } finally {
            never.release(99);
        }
    }
}
