package dev.tandem.providers.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.window.Cut;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps of the tables that each version wrote, taken while a lease was held. Later releases must go on reading them. */
@Tag("external")
class StoredTablesTest {
    private final String url = Postgres.newSchema();

    private void restore(int version) throws IOException {
        try (InputStream dump = getClass().getResourceAsStream("tables-v" + version + ".sql")) {
            Postgres.execute(url, new String(dump.readAllBytes(), UTF_8));
        }
    }

    @Test
    void rulesAreRead() throws IOException {
        restore(2);
        SessionAccess access = PostgresSessionStore.open(Postgres.source(url)).access("s");

        assertThat(access.directory()).hasValue(Path.of("/shop/sub"));
        assertThat(access.rules()).hasToString("[deny read(customers/*)]");
    }

    @Test
    void aRunThatWasCutOffResumes() throws Exception {
        restore(2);
        SessionStore store = PostgresSessionStore.open(Postgres.source(url));
        assertThat(RunRecord.unfinished(store))
                .hasToString(
                        "[run_1 of build: UNFINISHED; 1 steps; 900 in (0 from cache, 0 to cache), 20 out, $0.003]");

        try (Tandem tandem = Tandem.builder(ScriptedModel.of(Reply.text("Done")))
                .sessions(store)
                .build()) {
            Run run = tandem.start(RunRequest.resume("s"));

            assertThat(run.attributes()).containsEntry("tenant", "acme");
            assertThat(run.await()).hasToString("Done").returns(2, RunResult::steps);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void sessionsAreReadAndGoOn(int version) throws IOException {
        restore(version);
        SessionStore store = PostgresSessionStore.open(Postgres.source(url));

        assertThat(store.children("lead")).map(Session::title).containsExactly("Red build");
        assertThat(store.get("s").agent()).isEqualTo("plan");
        assertThat(store.get("s").cut()).isEqualTo(Cut.of(0, 3));
        assertThat(store.messages("s", 0))
                .containsExactly(
                        Message.user(TextPart.of("Why is café red?"), ImagePart.of("image/png", new byte[] {1, 2, 3})),
                        Message.assistant(
                                ReasoningPart.of("", "anthropic/1", "c2ln"),
                                ToolCallPart.of("c1", "read", "{\"path\":\"a\"}")),
                        Message.tool(ToolResultPart.error("c1", "No\0file")));
        try (SessionLease lease = store.lease("s")) {
            assertThat(lease.append(Message.user("And now?"))).isEqualTo(3);
            lease.saveEntry(SessionEntry.of(SessionEntry.Kind.APPROVAL, "apr_2", true, "{}"));
        }
        assertThat(store.openEntries(SessionEntry.Kind.APPROVAL)).hasSize(1);
    }

    @Test
    void memoriesAreReadWithTheirVectors() throws IOException {
        restore(1);
        List<String> embedded = new ArrayList<>();
        MemoryScope shop = MemoryScope.project("shop");
        MemoryStore store = PostgresMemoryStore.open(Postgres.source(url), new EmbeddingModel() {
            @Override
            public String id() {
                return "topics";
            }

            @Override
            public List<float[]> embed(List<String> texts) {
                embedded.addAll(texts);
                return texts.stream().map(text -> new float[] {1, 0}).toList();
            }
        });

        assertThat(store.search(List.of(shop), "ship", 5)).map(Memory::text).containsExactly("Deploy with Helm");
        assertThat(embedded).containsExactly("ship");

        store.put(shop, "Deploy with Helm.");
        store.put(shop, "Test on Fridays");
        assertThat(store.list(shop))
                .map(Memory::text)
                .containsExactlyInAnyOrder("Test on Fridays", "Indent by two", "Deploy with Helm");
    }
}
