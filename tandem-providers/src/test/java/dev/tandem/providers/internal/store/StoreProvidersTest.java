package dev.tandem.providers.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.providers.MemoryStoreProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.SessionStoreProvider;
import dev.tandem.providers.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreProvidersTest {
    private static final Settings NONE = Settings.of(Map.of());

    private final Providers providers = Providers.discover();

    @Test
    void findsEachStoreById(@TempDir Path state) {
        assertThat(providers.ids(SessionStoreProvider.class)).containsExactly("file", "memory", "postgresql");
        assertThat(providers.ids(MemoryStoreProvider.class)).containsExactly("file", "memory", "postgresql");

        providers
                .get(SessionStoreProvider.class, "file")
                .create(NONE.withResource(state))
                .create(NewSession.of("build").withId("s"));
        providers
                .get(MemoryStoreProvider.class, "file")
                .create(NONE.with("TANDEM_STATE_DIR", state.toString()))
                .put(MemoryScope.user("u"), "A fact");

        assertThat(FileSessionStore.open(state).find("s")).isPresent();
        assertThat(FileMemoryStore.open(state).list(MemoryScope.user("u"))).hasSize(1);
    }

    @Test
    void namesWhatAStoreLacks() {
        assertThatThrownBy(() ->
                        providers.get(SessionStoreProvider.class, "postgresql").create(NONE))
                .hasMessageContaining("needs a DataSource");
        assertThatThrownBy(
                        () -> providers.get(MemoryStoreProvider.class, "file").create(NONE))
                .hasMessageContaining("TANDEM_STATE_DIR");
    }
}
