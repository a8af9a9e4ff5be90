package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private static final MemoryScope ANN = MemoryScope.user("ann");
    private static final MemoryScope BOB = MemoryScope.user("bob");

    private final MemoryStore store = MemoryStore.inMemory();

    private List<String> run(Model model, MemoryScope scope) {
        return results(
                Tandem.builder(model).memory(store).approver(Approver.ALLOW_ALL),
                RunRequest.of("How are releases tagged?").withMemoryScopes(List.of(scope)));
    }

    @Test
    void aFactThatOneRunStoresIsShownToTheNext() {
        run(ScriptedModel.of(call("memory_store", "{'text':'Releases are tagged on Fridays'}"), DONE), ANN);
        ScriptedModel next = ScriptedModel.of(
                call("memory_search", "{'query':'releases'}"),
                call("memory_delete", "{'id':'" + store.list(ANN).get(0).id() + "'}"),
                DONE);
        assertThat(run(next, ANN).get(0)).contains("Fridays");
        assertThat(next.requests().get(0).userText()).contains("Fridays");
        assertThat(store.list(ANN)).isEmpty();
    }

    @Test
    void reachesNoScopeButItsOwn() {
        String id = store.put(ANN, "Releases are tagged on Fridays").id();
        ScriptedModel model = ScriptedModel.of(
                call("memory_list", "{}"),
                call("memory_delete", "{'id':'" + id + "'}"),
                call("memory_store", "{'text':'x','scope':'project'}"),
                DONE);
        assertThat(run(model, BOB))
                .containsExactly(
                        "No memories.",
                        "error: No memory has the id '" + id + "'",
                        "error: There is no scope 'project' here; use one of [user, session]");
        assertThat(model.requests().toString()).doesNotContain("Fridays");
    }

    @Test
    void aSessionsOwnMemoriesAreDeletedWithIt() throws InterruptedException {
        Model model = ScriptedModel.of(
                call("memory_store", "{'text':'For now','scope':'session'}"),
                call("memory_store", "{'text':'For ever'}"),
                DONE);
        try (Tandem tandem =
                Tandem.builder(model).memory(store).approver(Approver.ALLOW_ALL).build()) {
            tandem.run(RunRequest.of("Go").inSession("s").withMemoryScopes(List.of(ANN)));
            assertThat(store.list(MemoryScope.session("s"))).hasSize(1);

            assertThat(tandem.deleteSession("s")).isTrue();

            assertThat(store.list(MemoryScope.session("s"))).isEmpty();
            assertThat(store.list(ANN)).hasSize(1);
            assertThat(tandem.deleteSession("")).isFalse();
        }
    }
}
