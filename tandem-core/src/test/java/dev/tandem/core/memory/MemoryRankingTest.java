package dev.tandem.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryRankingTest {
    private static final MemoryScope SHOP = MemoryScope.project("shop");

    private static List<String> search(MemoryStore store, String query) {
        return store.search(List.of(SHOP), query, 9).stream().map(Memory::text).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Deployments are cached        | caching          | true
            Run the retries               | running          | true
            Run the retries               | retry            | true
            Ask about classes             | class            | true
            Use HTTPClientPool            | client           | true
            Set max_retry_count           | maxRetryCount    | true
            GitHub hosts it               | github           | true
            Le café ferme tôt             | CAFE             | true
            Сборка идёт ночью             | сборка           | true
            数据库迁移在周五进行             | 什么时候迁移       | true
            데이터베이스는 느리다              | 데이터베이스        | true
            We write C++                  | c++              | true
            We write C++                  | C#               | false
            The user's shell doesn't sync | It's odd, doesn't it? | false
            数据库迁移在周五进行             | 今天天气          | false
            """)
    void matchesWordsInTheirUsualForms(String text, String query, boolean found) {
        MemoryStore store = MemoryStore.inMemory();
        store.put(SHOP, text);

        assertThat(search(store, query)).hasSize(found ? 1 : 0);
    }

    @Test
    void aShortTextOutranksALongOneWithTheSameMatch() {
        MemoryStore store = MemoryStore.inMemory();
        store.put(SHOP, "Redis caches");
        store.put(SHOP, "Redis came up once during a long talk about queues, logs and deploys");

        assertThat(search(store, "redis")).hasSize(2).startsWith("Redis caches");
    }

    @Test
    void fusesWordsWithMeaningAndStillFindsNothingForAnIrrelevantQuery() {
        MemoryStore store = MemoryStore.inMemory(new Topics("topics"));
        for (String text : List.of("Ship the release on Monday", "Deploy with Helm", "Monday lunch", "Indent by two")) {
            store.put(SHOP, text);
        }

        assertThat(search(store, "Can we deploy on Monday?")).hasSize(3).endsWith("Monday lunch");
        assertThat(search(store, "rollout"))
                .containsExactlyInAnyOrder("Ship the release on Monday", "Deploy with Helm");
        assertThat(search(store, "weather")).isEmpty();
    }

    @Test
    void fallsBackToWordsWhileTheModelIsDown() {
        Topics topics = new Topics("topics");
        MemoryStore store = MemoryStore.inMemory(topics);
        topics.down = true;
        store.put(SHOP, "Deploy with Helm");

        assertThat(search(store, "helm")).hasSize(1);
        assertThat(search(store, "rollout")).isEmpty();
        topics.down = false;
        assertThat(search(store, "rollout")).hasSize(1);
    }
}
