package dev.tandem.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts from a file of version 1, with two memories of which the first has a vector. */
class MemoryLogTest {
    private static final MemoryScope SHOP = MemoryScope.project("shop");

    @TempDir
    Path state;

    private Path file;

    @BeforeEach
    void copySample() throws IOException {
        file = Files.createDirectories(state.resolve("storage/memory"))
                .resolve("project-79bbcfb551907d7dfbc801bfeceb7f51.jsonl");
        try (InputStream sample = getClass().getResourceAsStream("memory-v1.jsonl")) {
            Files.copy(sample, file);
        }
    }

    private MemoryStore store() {
        return FileMemoryStore.open(state);
    }

    @Test
    void readsVersionOneAndMergesWithWhatItHolds() {
        assertThat(store().put(SHOP, "Deploy with Helm.").id()).isEqualTo("5e5f2ce04b679def");

        assertThat(store().list(SHOP)).map(Memory::text).containsExactly("Indent by two", "Deploy with Helm");
    }

    @Test
    void aStoredIdKeepsItsMemoryWhenTheTextIsPutInLowerCase() {
        store().put(SHOP, "deploy with helm");

        assertThat(store().search(List.of(SHOP), "helm", 5))
                .map(Memory::text)
                .containsExactly("deploy with helm", "Deploy with Helm");
        assertThat(store().delete(SHOP, "5e5f2ce04b679def")).isTrue();
        assertThat(store().list(SHOP)).map(Memory::text).containsExactly("deploy with helm", "Indent by two");
    }

    @Test
    void embedsEachMemoryOnceForEachModel() {
        Topics same = new Topics("topics");
        Topics other = new Topics("other");
        for (Topics model : List.of(same, same, other)) {
            assertThat(FileMemoryStore.open(state, model).search(List.of(SHOP), "ship", 5))
                    .map(Memory::text)
                    .containsExactly("Deploy with Helm");
        }

        assertThat(same.embedded).containsExactly("ship", "Indent by two", "ship");
        assertThat(other.embedded).containsExactly("ship", "Deploy with Helm", "Indent by two");
    }

    @Test
    void aDeletedMemoryLeavesTheFile() {
        store().delete(SHOP, store().list(SHOP).get(1).id());

        assertThat(file).content().doesNotContain("Helm", "vector").contains("Indent");
    }

    @Test
    void repairsATornTail() throws IOException {
        Files.writeString(file, "{\"crc\":\"12", StandardOpenOption.APPEND);

        store().put(SHOP, "A third");

        assertThat(store().list(SHOP)).hasSize(3);
    }

    @Test
    void reportsDamageAndRecoversTheRest() throws IOException {
        Files.writeString(file, Files.readString(file).replace("Helm", "Hemp"));

        assertThatThrownBy(() -> store().list(SHOP))
                .isInstanceOf(MemoryStoreException.class)
                .hasMessageContaining(file + " is damaged at line 2");
        assertThat(FileMemoryStore.open(state).recover(SHOP)).hasSize(1);
        assertThat(store().list(SHOP)).map(Memory::text).containsExactly("Indent by two");
    }

    @Test
    void refusesANewerFormat() throws IOException {
        Files.writeString(file, Files.readString(file).replace("\"version\":1", "\"version\":7"));

        assertThatThrownBy(() -> store().put(SHOP, "More")).hasMessageContaining("tandem-memory version 7");
    }
}
