package dev.tandem.core.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreLimitsTest {
    private static final MemoryScope SCOPE = MemoryScope.project("shop");

    @Test
    void sessionNames() {
        SessionStore store = SessionStore.inMemory();
        String id = "i".repeat(100);
        store.create(NewSession.of("a".repeat(1000)).withId(id).withTitle("t".repeat(1000)));

        assertThatThrownBy(() -> NewSession.of("a").withId(id + "i")).hasMessageContaining("100");
        assertThatThrownBy(() -> store.rename(id, "t".repeat(1001))).hasMessageContaining("1000 characters");
        assertThatThrownBy(() -> store.switchAgent(id, "a".repeat(1001))).hasMessageContaining("1000 characters");
    }

    @Test
    void memoryTexts() {
        MemoryStore store = MemoryStore.inMemory();
        store.put(MemoryScope.project("k".repeat(4096)), "m".repeat(8000));
        store.put(SCOPE, "zebra");

        assertThatThrownBy(() -> store.put(SCOPE, "m".repeat(8001))).hasMessageContaining("8000 characters");
        assertThatThrownBy(() -> MemoryScope.project("k".repeat(4097))).hasMessageContaining("4096");
        assertThat(store.search(List.of(SCOPE), "x ".repeat(3990) + "zebra", 1)).hasSize(1);
        assertThat(store.search(List.of(SCOPE), "x ".repeat(4000) + "zebra", 1)).isEmpty();
    }

    @Test
    void indexedScopes(@TempDir Path state) {
        MemoryStore store = FileMemoryStore.open(state);
        var first = store.put(SCOPE, "zebra");
        assertThat(store.list(SCOPE)).singleElement().isSameAs(first);

        for (int i = 0; i < 256; i++) {
            store.list(MemoryScope.project("other" + i));
        }
        assertThat(store.list(SCOPE)).singleElement().isEqualTo(first).isNotSameAs(first);
    }
}
