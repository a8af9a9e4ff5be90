package dev.tandem.providers.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.providers.MemoryStoreProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.store.MemoryStoreContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("external")
class PostgresMemoryStoreTest extends MemoryStoreContract {
    private final String url = Postgres.newSchema();

    @Override
    protected MemoryStore newStore() {
        return PostgresMemoryStore.open(Postgres.source(url));
    }

    @Override
    protected MemoryStore reopen(MemoryStore store) {
        return newStore();
    }

    @Test
    void aVectorMadeOnOneMachineServesTheOthers() {
        List<String> embedded = new ArrayList<>();
        Settings settings = Settings.of(Map.of())
                .withResource(Postgres.source(url))
                .withResource(new EmbeddingModel() {
                    @Override
                    public String id() {
                        return "test";
                    }

                    @Override
                    public List<float[]> embed(List<String> texts) {
                        embedded.addAll(texts);
                        return texts.stream()
                                .map(text -> text.matches("Deploy.*|ship") ? new float[] {1, 0} : new float[] {0, 1})
                                .toList();
                    }
                });
        MemoryScope scope = MemoryScope.project("shop");
        Memory deploy = newStore().put(scope, "Deploy on Monday");
        newStore().put(scope, "Indent with spaces");

        for (int machine = 0; machine < 2; machine++) {
            MemoryStore store = Providers.discover()
                    .get(MemoryStoreProvider.class, "postgresql")
                    .create(settings);
            assertThat(store.search(List.of(scope), "ship", 5)).containsExactly(deploy);
            assertThat(store.list(scope)).hasSize(2);
        }
        assertThat(embedded).containsExactlyInAnyOrder("ship", "ship", "Deploy on Monday", "Indent with spaces");
    }

    @Test
    void readsVersionOne() {
        MemoryStore store = newStore();
        Postgres.execute(url, """
                INSERT INTO tandem_memory (scope_digest, id, scope_json, text_json, created)
                VALUES (encode(sha256('\\x0075007300650072003a0075'), 'hex'), '0a', '"user:u"', '"A fact"', now())""");

        assertThat(store.list(MemoryScope.user("u"))).map(Memory::text).containsExactly("A fact");
    }
}
